/* An enum whose values have names in JSON and words for people. Its value 0 stands for none. */
#ifndef COMMON_RECORD_CHOICE_H
#define COMMON_RECORD_CHOICE_H

struct term {
    const char *name;
    const char *chinese;
    const char *doc, *doc_zh;
    unsigned traits; /* Bits whose meaning the enum gives. */
};

struct choices {
    const char *name;
    unsigned count;
    const char *title; /* In OpenAPI and TypeScript, if that is not `name` in CamelCase. */
    const char *doc;
    unsigned listed_traits; /* A refusal offers only the terms that have all of these. */
    struct term terms[];    /* By value. The first is all NULL. */
};

/* Gives 0 for NULL or an unknown name. */
unsigned choice_find(const struct choices *choices, const char *name);
/* Returns the name, or the Chinese for a user who reads that. None gives "". */
const char *choice_word(const struct choices *choices, unsigned value);
/* Returns the listed names with commas between them, for g_free. */
char *choice_list_names(const struct choices *choices);

#endif

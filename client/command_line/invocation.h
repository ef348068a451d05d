/* A command line, parsed against the table of commands. */
#ifndef CLIENT_COMMAND_LINE_INVOCATION_H
#define CLIENT_COMMAND_LINE_INVOCATION_H

#include "client/command_line/command.h"

typedef struct invocation {
    const struct command *command; /* NULL if the words name none. */
    GStrv arguments;               /* What follows the command's name, or all the words. */
    GHashTable *options;
    bool wants_json;
    bool wants_help;
} Invocation;

/* `words` follow the program's name. `wants_json` is set even when parsing fails. */
int invocation_parse(struct invocation *invocation, const struct command *const *commands,
                     char **words, struct message *error);
void invocation_clear(struct invocation *invocation);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Invocation, invocation_clear)

/* Returns the option's value, "" for a flag, or NULL if it was not given. */
const char *invocation_option(const struct invocation *invocation, const char *name);
/* Leaves `value` alone if the option was not given. */
int invocation_positive_number(const struct invocation *invocation, const char *name, double *value,
                               struct message *error);
/* What a day without a time means. */
enum day_edge {
    DAY_START,
    DAY_END,
};

/* The same for a day or a time, which is local if it has no zone. */
int invocation_time(const struct invocation *invocation, const char *name, enum day_edge edge,
                    int64_t *time_ms, struct message *error);
/*
 * Sets each member of a record on the heap whose option was given, but for times and JSON. A
 * member's option is its parameter, with "-" for "_", and with "no-" before a flag that is on by
 * default.
 */
#define invocation_fill(invocation, name, record, error)                                           \
    invocation_fill_any(invocation, name##_type(), (struct name *){record}, error)
int invocation_fill_any(const struct invocation *invocation, const struct record_type *type,
                        void *record, struct message *error);
/* Prints a record as JSON if --json was given, and otherwise lets `print` word it. */
#define invocation_show(invocation, name, record, print)                                           \
    do {                                                                                           \
        g_autoptr(cJSON) shown_ = (invocation)->wants_json ? name##_to_json(record) : NULL;        \
        shown_ ? terminal_print_json(shown_) : print(record);                                      \
    } while (0)

#endif

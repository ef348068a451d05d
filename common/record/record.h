/*
 * A record is a struct that comes with a description of its members. From the one declaration, in
 * a .def file, follow its JSON, its reading from SQL rows and query strings, its checking, its
 * OpenAPI schema and its TypeScript type. common/record/declare.h shows how to declare one.
 *
 * A record on the heap owns all that it points to. One on the stack, made to be written out,
 * borrows everything and is never freed.
 */
#ifndef COMMON_RECORD_RECORD_H
#define COMMON_RECORD_RECORD_H

#include "common/json.h"
#include "common/record/choice.h"
#include "common/record/list.h"

enum field_kind {
    FIELD_TEXT,
    FIELD_FLAG,
    FIELD_INTEGER,
    FIELD_NUMBER,
    FIELD_VALUE, /* A number that JSON spells "nan", "inf" or "-inf" when it is not finite. */
    FIELD_TIME,  /* Milliseconds since 1970, which JSON spells as in RFC 3339. */
    FIELD_CHOICE,
    FIELD_RECORD,
    FIELD_JSON,
    FIELD_BASE, /* Another record, whose members count as this one's. */
};

enum field_form {
    FORM_ONE,
    FORM_MAYBE, /* It can be unset, which differs from 0. */
    FORM_LIST,
};

/* A member is empty if it is NULL, unset, without items or at its fallback. */
enum field_presence {
    PRESENCE_REQUIRED,  /* It must be given, and is always written. */
    PRESENCE_DEFAULTED, /* It need not be given, and is always written. */
    PRESENCE_NULLABLE,  /* When empty, it is written as null. */
    PRESENCE_OPTIONAL,  /* When empty, it is left out. */
    PRESENCE_INTERNAL,  /* It is never in JSON, but may come from an SQL column. */
};

struct field {
    const char *name; /* In C, and of its SQL column. */
    size_t offset;
    enum field_kind kind;
    enum field_form form;
    const struct record_type *(*type)(void);
    const struct choices *(*choices)(void); /* For a text, it only describes. */

    enum field_presence presence;
    const char *key;       /* In JSON, if that is not `name`. */
    const char *parameter; /* In a query string, if that is not the key. */
    double fallback;       /* Of a flag, number or choice that is not given. */
    double least, most;    /* Of a number. `most` also limits a text's bytes. 0 is no limit. */
    bool is_line;          /* A short printable text, which loses the spaces around it. */
    const char *schema;    /* The JSON Schema of a FIELD_JSON. */
    int json_type;         /* cJSON_Array or cJSON_Object, if a FIELD_JSON must be one. */
    bool keeps_null;       /* An optional MAYBE that is read as null is written so again. */
    bool is_original;      /* An internal FIELD_JSON that keeps the object as it was read. */
    const char *title;     /* Makes it a parameter or a schema with a name, in OpenAPI. */
    const char *doc, *doc_zh;
    const char *help;       /* A command's English help, if that is not `doc`. */
    const char *value_name; /* What a command's help calls the value. */
    unsigned traits;        /* Bits whose meaning the record gives. */
};

struct record_type {
    const char *name;
    size_t size;
    const char *title; /* In OpenAPI and TypeScript, if that is not `name` in CamelCase. */
    const char *doc;
    bool is_strict; /* In checking, null is a wrong value, and no member may be given twice. */
    struct field fields[]; /* The last has no name. */
};

/* An optional one that is unset is left out, unless `is_null` has it written as null. */
struct maybe_flag {
    bool value, is_set, is_null;
};

struct maybe_integer {
    int64_t value;
    bool is_set, is_null;
};

struct maybe_number {
    double value;
    bool is_set, is_null;
};

#define some_flag(flag) ((struct maybe_flag){(flag), .is_set = true})
#define some_integer(integer) ((struct maybe_integer){(integer), .is_set = true})
#define some_number(number) ((struct maybe_number){(number), .is_set = true})

/* These declare a pointer to a record, and a list of records, that end with their scope. */
#define cleanup_record(name) __attribute__((cleanup(name##_release))) struct name *
#define cleanup_list(name) __attribute__((cleanup(name##_list_clear))) struct name##_list

/* Each record has typed forms of these, such as finding_new. The last two take NULL. */
void *record_new(const struct record_type *type);
void *record_copy(const struct record_type *type, const void *record);
void record_free(const struct record_type *type, void *record);
/* Moves what `source` holds into `target`, which is freed of its own. `source` is freed. */
void record_replace(const struct record_type *type, void *target, void *source);

/* These replace a member of a record on the heap by a copy. */
void text_set(const char **member, const char *text);
void phrase_set(struct phrase *member, const char *english, const char *chinese);
void phrase_set_message(struct phrase *member, const struct message *message);

/*
 * Returns the type's fields, with those of its bases in their places, as an array that ends in one
 * without a name. It lasts as long as the process.
 */
const struct field *record_fields(const struct record_type *type);
#define FOR_EACH_FIELD(field_, type)                                                               \
    for (const struct field *field_ = record_fields(type); (field_)->name; (field_)++)

/* Returns the field of the member at this offsetof. */
const struct field *record_field_at(const struct record_type *type, size_t offset);

static inline const char *field_key(const struct field *field)
{
    return field->key ?: field->name;
}

static inline void *field_in(const struct field *field, const void *record)
{
    return (char *)record + field->offset;
}

/* The size of one value, which a list has many of. */
size_t field_value_size(const struct field *field);
bool field_is_empty(const struct field *field, const void *record);
/* Of a MAYBE: its `is_set`, which its `is_null` follows. */
bool *field_flags(const struct field *field, const void *record);
/* Frees what the member holds, and leaves it empty. */
void field_clear(const struct field *field, void *record);
/* Gives 0 for NULL or an unknown name. */
unsigned field_find_choice(const struct field *field, const char *text);
/* These take a flag, a number, a time or a choice, at `value`. */
double field_load_number(const struct field *field, const void *value);
void field_store_number(const struct field *field, void *value, double number);

#endif

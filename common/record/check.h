/* Checks what people write against a record, so that no typing error goes unnoticed. */
#ifndef COMMON_RECORD_CHECK_H
#define COMMON_RECORD_CHECK_H

#include "common/record/record.h"

enum {
    LONGEST_LINE = 64,
};

/* Refuses unknown, missing, mistyped and excessive members. null counts as absent. */
int record_check(const struct record_type *type, const cJSON *object, struct message *error);
/* Checks the object, and reads it. */
void *record_from_checked_json(const struct record_type *type, const cJSON *object,
                               struct message *error);
/* Refuses what is no object, and a member that is not `known` or, if strict, is repeated. */
int record_check_keys(const cJSON *object, struct text_list known, bool is_strict,
                      struct message *error);

/* Sets a member from a query string's or an option's text. The error calls it `name`. */
int field_from_text(const struct field *field, void *record, const char *name, const char *text,
                    struct message *error);
/* The reverse, for g_free. */
char *field_to_text(const struct field *field, const void *record);

static inline const char *field_parameter(const struct field *field)
{
    return field->parameter ?: field_key(field);
}

bool text_is_line(const char *text);

#endif

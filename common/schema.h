/* Checks the members of a JSON object that a person wrote, so that no typo goes unnoticed. */
#ifndef COMMON_SCHEMA_H
#define COMMON_SCHEMA_H

#include "common/json.h"

enum schema_type {
    SCHEMA_TEXT,
    SCHEMA_NUMBER,
    SCHEMA_BOOLEAN,
    SCHEMA_LIST,
    SCHEMA_OBJECT,
};

struct schema_member {
    const char *key;
    enum schema_type type;
    bool required;
};

/* Refuses unknown, repeated, missing and mistyped members. `members` ends with a NULL key. */
int schema_check(const cJSON *object, const struct schema_member *members, struct message *error);
/* The same for an object whose keys are the `name`s of a list's entries, and all optional. */
int schema_check_names(const cJSON *object, const cJSON *entries, struct message *error);

#endif

/* Tells from a roster's headings what its columns hold. */
#ifndef SERVER_ACCOUNTS_ROSTER_HEADINGS_H
#define SERVER_ACCOUNTS_ROSTER_HEADINGS_H

#include "common/record/list.h"

enum roster_field {
    ROSTER_FIELD_STUDENT_NUMBER,
    ROSTER_FIELD_DISPLAY_NAME,
    ROSTER_FIELD_GIVEN_NAME,
    ROSTER_FIELD_FAMILY_NAME,
    ROSTER_FIELD_USER,
    ROSTER_FIELD_GROUP,
    ROSTER_FIELD_COUNT,
};

struct roster_columns {
    int of[ROSTER_FIELD_COUNT]; /* For each field, its column, or -1. */
    int weight;                 /* How much the row looks like headings. 0 if it names no field. */
};

struct roster_columns roster_headings_read(struct text_list cells);
bool roster_headings_use(const struct roster_columns *columns, int column);

#endif

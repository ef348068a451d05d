/* Tells from a roster's headings what its columns hold. */
#ifndef SERVER_ACCOUNTS_ROSTER_HEADINGS_H
#define SERVER_ACCOUNTS_ROSTER_HEADINGS_H

#include "common/json.h"

enum {
    ROSTER_FIELD_COUNT = 6,
};

struct roster_columns {
    int of[ROSTER_FIELD_COUNT]; /* For each field, its column, or -1. */
    int weight;                 /* How much the row looks like headings. 0 if it names no field. */
};

/* Takes a row, as an array of texts. */
struct roster_columns roster_headings_read(const cJSON *cells);
bool roster_headings_use(const struct roster_columns *columns, int column);
/* Returns the field's name, such as "student_number". */
const char *roster_headings_key(size_t field);

#endif

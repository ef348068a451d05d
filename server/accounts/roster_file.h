/* Reads a list of learners from CSV, as spreadsheets save it. */
#ifndef SERVER_ACCOUNTS_ROSTER_FILE_H
#define SERVER_ACCOUNTS_ROSTER_FILE_H

#include "common/json.h"

enum {
    ROSTER_MOST_LEARNERS = 5000,
};

/*
 * Returns {encoding, rows, ignored_columns}. A row has its number as "row", what the file gives of
 * "user", "display_name", "student_number" and "group", and "is_too_long" if its cells have
 * shifted.
 */
cJSON *roster_file_read(const GString *bytes, const char *encoding, struct message *error);

#endif

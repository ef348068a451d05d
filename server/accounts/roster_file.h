/* Reads a list of learners from CSV, as spreadsheets save it. */
#ifndef SERVER_ACCOUNTS_ROSTER_FILE_H
#define SERVER_ACCOUNTS_ROSTER_FILE_H

#include "common/protocol/exams/group.h"

enum {
    ROSTER_MOST_LEARNERS = 5000,
};

/* A row holds what the file says. Its `name` is that of the column for user names. */
struct roster *roster_file_read(const GString *bytes, const char *encoding, struct message *error);

#endif

/* Compiles an exam's gradebook, and exports it. */
#ifndef SERVER_EXAMS_GRADEBOOK_H
#define SERVER_EXAMS_GRADEBOOK_H

#include "common/protocol/exams/gradebook.h"
#include "server/store/db.h"

struct gradebook *gradebook_compile(struct db *db, const struct exam *exam, struct message *error);
/* Returns it as CSV, a row for each learner, for g_free. */
char *gradebook_export(const struct gradebook *gradebook, bool in_chinese, GTimeZone *zone);

#endif

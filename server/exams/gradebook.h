/* Everybody's standing in one exam, and what the attempts that count have in common. */
#ifndef SERVER_EXAMS_GRADEBOOK_H
#define SERVER_EXAMS_GRADEBOOK_H

#include "server/store/db.h"

/* Returns the API's Gradebook. */
cJSON *gradebook_compile(struct db *db, const cJSON *exam, struct message *error);
/* Returns it as CSV, a row for each learner, for g_free. */
char *gradebook_export(const cJSON *gradebook, bool in_chinese, GTimeZone *zone);

#endif

/* Grades many submissions, each an entry of one folder. */
#ifndef CLIENT_JOBS_BATCH_H
#define CLIENT_JOBS_BATCH_H

#include "common/json.h"

/*
 * `rows` is an array of {"file": name}. Each gains the members of its job as they become known, so
 * a failure leaves what was learned until then. An entry that cannot be sent gets a verdict too.
 */
int batch_grade_in_pool(const char *folder, const cJSON *options, cJSON *rows,
                        struct message *error);
int batch_grade_locally(const char *folder, const cJSON *options, cJSON *rows,
                        struct message *error);

/* Returns such rows, in the order of the names. */
cJSON *batch_list(const char *folder, struct message *error);
/* Returns an entry's name as text, for g_free. */
char *batch_label(const char *name);

#endif

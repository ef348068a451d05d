/* Grades many submissions, each an entry of one folder. */
#ifndef CLIENT_JOBS_BATCH_H
#define CLIENT_JOBS_BATCH_H

#include "client/jobs/answers.h"

/*
 * A failure leaves the entries with what was learned until then. One that cannot be sent gets a
 * verdict too.
 */
int batch_grade_in_pool(const char *folder, const struct job_options *options,
                        struct graded_entry_list entries, struct message *error);
int batch_grade_locally(const char *folder, const struct job_options *options,
                        struct graded_entry_list entries, struct message *error);

/* Lists the entries in the order of the names. */
int batch_list(const char *folder, struct graded_entry_list *entries, struct message *error);
/* Returns an entry's name as text, for g_free. */
char *batch_label(const char *name);

#endif

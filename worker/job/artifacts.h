/* Packs the files that a job's commands made or changed in project/, for the job's owner. */
#ifndef WORKER_JOB_ARTIFACTS_H
#define WORKER_JOB_ARTIFACTS_H

#include "worker/job/job.h"

/* Returns the state of each file, to tell later which ones have changed. */
GHashTable *artifacts_take_stock(struct job *job, struct message *error);
/* Lists the files in the result. Those past the limits are left out, with a note. */
int artifacts_keep(struct job *job, GHashTable *stock, struct message *error);
/* Makes a file of the scratch folder the job's only artifact, under the name `path`. */
int artifacts_keep_one(struct job *job, const char *source, const char *path, off_t limit_bytes,
                       struct message *error);

#endif

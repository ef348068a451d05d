/* The log that the vendor's runtime writes of each process, and the errors that a run met. */
#ifndef WORKER_BACKEND_NPU_PLOG_H
#define WORKER_BACKEND_NPU_PLOG_H

#include "worker/job/job.h"

/* Where a command on a chip sees the folder for it. */
#define PLOG_FOLDER "/job/plog"

/*
 * Adds the end of each plog below the scratch folder `folder` to the job's log. The first error
 * code in them or in the command's `output` becomes a note.
 */
void plog_report(struct job *job, const char *folder, const char *output);

#endif

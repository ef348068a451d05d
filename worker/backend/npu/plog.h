/* The log that the vendor's runtime writes of each process. */
#ifndef WORKER_BACKEND_NPU_PLOG_H
#define WORKER_BACKEND_NPU_PLOG_H

#include "sandbox/scratch.h"

/* Where a program on a chip sees the folder for it, and what tells the runtime so. */
#define PLOG_FOLDER "/job/plog"
#define PLOG_VARIABLE "ASCEND_PROCESS_LOG_PATH"

/* Returns the end of each plog below the folder, as it goes into a job's log. */
GString *plog_read(struct scratch *scratch, const char *folder);

#endif

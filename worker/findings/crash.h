/* Reads the line on which kernels/model/launch/host_crash.c says where host code crashed. */
#ifndef WORKER_FINDINGS_CRASH_H
#define WORKER_FINDINGS_CRASH_H

#include "worker/backend/ending.h"
#include "worker/findings/report.h"

/* It names the file for that line. */
#define CRASH_VARIABLE "NPUPOOL_CRASH_REPORT"

/* Returns an error, not yet added to the job, or NULL if the file tells of no crash. */
struct finding *crash_read(struct job *job, struct report_subject subject, const char *path,
                           struct ending_subject crashed);

#endif

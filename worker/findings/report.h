/*
 * Reads the JSON lines that a toolkit may leave about one case: findings, a crash, or an API that
 * it lacks. The learner's code ran in the process that wrote them, so nothing in them is trusted.
 */
#ifndef WORKER_FINDINGS_REPORT_H
#define WORKER_FINDINGS_REPORT_H

#include "worker/job/job.h"

/* The worst that a report holds. */
struct report {
    enum verdict verdict; /* VERDICT_NONE if nothing in it fails the case. */
    struct message message;
};

/* The case, or the test, that a report is about. */
struct report_subject {
    const char *name; /* NULL for the job as a whole. */
    bool is_hidden;
    const GPtrArray *sources;
};

/* Adds the findings to the job. A file that is not there is an empty report. */
void report_read(struct job *job, struct report_subject subject, const char *path,
                 struct report *report);

#endif

/* The table of a job's cases, and the mismatches of those that failed. */
#ifndef CLIENT_JOBS_REPORT_CASES_H
#define CLIENT_JOBS_REPORT_CASES_H

#include "common/protocol/job.h"

void report_cases_print(const struct job_document *job);

#endif

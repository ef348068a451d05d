/* A job's result for people: cases, mismatches, findings, and last the verdict. */
#ifndef CLIENT_JOBS_REPORT_H
#define CLIENT_JOBS_REPORT_H

#include "client/command_line/invocation.h"
#include "common/protocol/job.h"

void report_print(const struct job_document *job);
/* Prints the job as the user asked, and returns its exit status. --json gets it as it came. */
int report_job(const struct invocation *invocation, const cJSON *json);
/* Prints a queued job's place, and why it waits. */
void report_print_waiting(FILE *stream, const struct waiting *waiting);
/* Returns the word for its verdict, or else for its state. */
const char *report_outcome(const struct job_summary *job);

#endif

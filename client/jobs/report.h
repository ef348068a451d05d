/* A job's result for people: cases, mismatches, findings, and last the verdict. */
#ifndef CLIENT_JOBS_REPORT_H
#define CLIENT_JOBS_REPORT_H

#include "client/command_line/invocation.h"

void report_print(const cJSON *job);
/* Prints the job as the user asked, and returns the exit status that it earns. */
int report_job(const struct invocation *invocation, const cJSON *job);
/* Prints a queued job's place, and why it waits. */
void report_print_waiting(FILE *stream, const cJSON *waiting);

#endif

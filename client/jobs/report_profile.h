/* Words where a case's time goes: its pipes, the bound that memory sets, and the costliest lines.
 */
#ifndef CLIENT_JOBS_REPORT_PROFILE_H
#define CLIENT_JOBS_REPORT_PROFILE_H

#include "common/json.h"

/* Returns the named case if it has a profile, or without a name the slowest that has one. */
cJSON *report_profile_find(const cJSON *job, const char *name);
void report_profile_print(const cJSON *result);

#endif

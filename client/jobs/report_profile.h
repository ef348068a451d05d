/* Words where a case's time goes: its pipes, the bound that memory sets, and the costliest lines.
 */
#ifndef CLIENT_JOBS_REPORT_PROFILE_H
#define CLIENT_JOBS_REPORT_PROFILE_H

#include "common/protocol/case_result.h"

/* Returns the named case if it has a profile, or without a name the slowest that has one. */
struct case_result *report_profile_find(struct case_result_list cases, const char *name);
void report_profile_print(const struct case_result *result);

#endif

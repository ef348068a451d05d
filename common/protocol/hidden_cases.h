/* All that is done to a result so that it tells no more of the hidden cases than their verdicts. */
#ifndef COMMON_PROTOCOL_HIDDEN_CASES_H
#define COMMON_PROTOCOL_HIDDEN_CASES_H

#include "common/protocol/result.h"

/*
 * Leaves each hidden case its verdict, its time and the kind and line of one error. Only the check
 * of a problem is shown `limit_used`, since the learner's code can choose it.
 */
void hidden_cases_withhold(struct job_report *report, bool shows_limit_used);
/* Takes them out, with their findings, for a job that uses no attempt. Tells if there were any. */
bool hidden_cases_remove(struct job_report *report);

#endif

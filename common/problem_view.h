/* What learners may see of a problem, the same from the pool and from `npuctl --local`. */
#ifndef COMMON_PROBLEM_VIEW_H
#define COMMON_PROBLEM_VIEW_H

#include "common/json.h"

/* An item of the list of problems. */
cJSON *problem_view_summary(const cJSON *problem);
/* The files that a learner starts from, by their paths. One of them names the problem. */
cJSON *problem_view_starter(const cJSON *problem);
/* The summary with the statement, the starter, the operator's definition and the public cases. */
cJSON *problem_view_details(const cJSON *problem);

#endif

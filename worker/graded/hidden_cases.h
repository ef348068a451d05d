/* What a result keeps of hidden cases: the verdict, the time, and one finding's kind and line. */
#ifndef WORKER_GRADED_HIDDEN_CASES_H
#define WORKER_GRADED_HIDDEN_CASES_H

#include "worker/job/job.h"

/* Call it once the stages have ended. A job that one of them stopped keeps nothing at all. */
void hidden_cases_withhold(struct job *job);

#endif

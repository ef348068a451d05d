/* Turns what the compiler said into findings and, if the build failed, into a verdict. */
#ifndef WORKER_COMPILE_FINDINGS_H
#define WORKER_COMPILE_FINDINGS_H

#include "worker/job.h"

/* Fails the job as `compile_error` or `unsupported` if the build failed with an error in `output`.
 */
int compile_findings_add(struct job *job, const char *output, bool build_failed,
                         struct message *error);

#endif

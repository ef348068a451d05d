/* Turns what the compiler said into findings and, if the build failed, into a verdict. */
#ifndef WORKER_FINDINGS_COMPILE_FINDINGS_H
#define WORKER_FINDINGS_COMPILE_FINDINGS_H

#include "worker/job/job.h"

/* Gives `compile_error` or `unsupported`, and why, if the build failed with an error in `output`.
 */
enum verdict compile_findings_read(struct job *job, const GPtrArray *sources, const char *output,
                                   bool build_failed, struct message *summary);

#endif

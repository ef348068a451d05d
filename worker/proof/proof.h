/* Proves, on the CPU model, that a problem tells right answers from wrong ones: the kind "check".
 */
#ifndef WORKER_PROOF_PROOF_H
#define WORKER_PROOF_PROOF_H

#include "worker/pipeline/pipeline.h"

/*
 * The upload is {"id", "files"}: the texts of a problem's folder, with its solutions. The job may
 * ask for "seeds", a "soc" and each grading's "time_limit_s".
 *
 * The job has one stage, "check", with "gradings", "gradings_done" and the "checks" so far:
 * {name, outcome, message, message_zh}. An outcome is passed, warning or failed. The verdict is
 * accepted if none failed. If the solution did, the result is that of its grading.
 */
cJSON *proof_run(struct pipeline *pipeline, const cJSON *job, int upload_fd,
                 const struct job_owner *owner);

#endif

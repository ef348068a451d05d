/* Proves, on the CPU model, that a problem tells right answers from wrong ones: the kind "check".
 */
#ifndef WORKER_PROOF_PROOF_H
#define WORKER_PROOF_PROOF_H

#include "worker/pipeline/pipeline.h"

/*
 * The upload is {"id", "files"}: the texts of a problem's folder, with its solutions. The job has
 * one stage, which tells of the gradings and the checks so far. The verdict is accepted if no check
 * failed. If the solution did, the result is that of its grading.
 */
struct job_result *proof_run(struct pipeline *pipeline, const struct job_request *request,
                             int upload_fd, const struct job_owner *owner);

#endif

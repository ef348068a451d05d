/* The unpack stage: has programs/unpack/ open the upload in a sandbox, and takes the project. */
#ifndef WORKER_PIPELINE_UNPACK_H
#define WORKER_PIPELINE_UNPACK_H

#include "worker/job/job.h"
#include "worker/programs/unpack/exchange.h"

/* Fills project/. `unpacked` gets what the program found, and must outlive the job's stages. */
enum verdict unpack_upload(struct job *job, struct unpack_result **unpacked,
                           struct message *message);

#endif

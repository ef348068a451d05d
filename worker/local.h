/* Runs one job with no server, for `npuctl --local`. */
#ifndef WORKER_LOCAL_H
#define WORKER_LOCAL_H

#include "worker/pipeline/pipeline.h"

/*
 * Standard output gets a `local_event` on each line: the log, and the whole job at each change, the
 * last one finished. SIGINT or SIGTERM cancels the job. What the job wrote is packed into
 * `artifacts_path`, which may be NULL. Fails only if the job cannot start.
 */
int local_run(struct pipeline *pipeline, const struct job_request *request,
              const char *archive_path, const char *artifacts_path, struct message *error);

#endif

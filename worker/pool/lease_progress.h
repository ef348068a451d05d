/* Sends a job's stages and log from a thread of its own, so that the job never waits for them. */
#ifndef WORKER_POOL_LEASE_PROGRESS_H
#define WORKER_POOL_LEASE_PROGRESS_H

#include "worker/pool/lease_request.h"

struct lease_progress *lease_progress_start(const struct lease *lease);
void lease_progress_set_stages(struct lease_progress *progress, struct stage_report_list stages);
void lease_progress_add_log(struct lease_progress *progress, const char *bytes, size_t length);
/* Returns when the server has all that came before, or when it cannot be sent. */
void lease_progress_flush(struct lease_progress *progress);
/* Sends the rest, and frees. Returns false if the server did not take all of it. */
bool lease_progress_end(struct lease_progress *progress);

#endif

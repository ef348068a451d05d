/* Follows a job of the pool to its end, through lost connections and restarts of the server. */
#ifndef CLIENT_JOBS_FOLLOW_H
#define CLIENT_JOBS_FOLLOW_H

#include "client/jobs/progress.h"
#include "client/pool/api.h"

/* A caught Ctrl-C cancels the job. On success `progress->job` is the finished job. */
int follow_job(struct api *api, const char *id, struct progress *progress, struct message *error);

#endif

/* Follows a job of the pool to its end, through lost connections and restarts of the server. */
#ifndef CLIENT_FOLLOW_H
#define CLIENT_FOLLOW_H

#include "client/api.h"
#include "client/progress.h"

/* A caught Ctrl-C cancels the job. On success `progress->job` is the finished job. */
int follow_job(struct api *api, const char *id, struct progress *progress, struct message *error);

#endif

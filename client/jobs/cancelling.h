/* Cancels one job, and asks first if that would use an attempt at an exam. */
#ifndef CLIENT_JOBS_CANCELLING_H
#define CLIENT_JOBS_CANCELLING_H

#include "client/pool/api.h"

/* Returns the job. Fails if the user says no. */
cJSON *cancelling_ask_first(struct api *api, const char *id, struct message *error);

#endif

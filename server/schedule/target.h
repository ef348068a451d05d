/* Holds what a job asks for against all that the pool's workers have ever offered. */
#ifndef SERVER_SCHEDULE_TARGET_H
#define SERVER_SCHEDULE_TARGET_H

#include "server/schedule/offer.h"

/*
 * `known` are rows of {backend, soc, toolkit}. Gives the job's backend, or NULL if any will do. It
 * fails, with the choices, if none of them meets the job. A pool that knows none takes everything.
 */
int target_choose_backend(const cJSON *known, const cJSON *asked, const char **backend,
                          struct message *error);
/* Returns the chips on which a job that this offer has unpacked could go on, the offer's first. */
cJSON *target_list_socs(const cJSON *known, const cJSON *asked, const cJSON *offer);

#endif

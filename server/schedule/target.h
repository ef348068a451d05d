/* Holds what a job asks for against all that the pool's workers have ever offered. */
#ifndef SERVER_SCHEDULE_TARGET_H
#define SERVER_SCHEDULE_TARGET_H

#include "server/schedule/offer.h"

/*
 * Gives the job's backend, or none if any will do. It fails, with the choices, if no known target
 * meets the job. A pool that knows none takes everything.
 */
int target_choose_backend(struct target_list known, const struct job_options *asked,
                          enum backend_kind *backend, struct message *error);
/* Returns the chips on which a job that this offer has unpacked could go on, the offer's first. */
struct text_list target_list_socs(struct target_list known, const struct job_options *asked,
                                  const struct offer *offer);

#endif

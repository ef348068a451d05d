/* Holds a worker's offer against what a job needs. */
#ifndef SERVER_SCHEDULE_OFFER_H
#define SERVER_SCHEDULE_OFFER_H

#include "server/store/workers.h"

/* Its texts stay the options'. */
static inline struct target target_asked(const struct job_options *options)
{
    return (struct target){options->backend, options->soc, options->toolkit};
}

bool offer_is_valid(const struct offer *offer);
/* An offer with no toolkits, which no worker may make, stands for workers with any. */
bool offer_meets(const struct offer *offer, struct target target);
/* Returns a short name, for g_free, that offers share if they can run the same jobs. */
char *offer_ability(const struct offer *offer);

#endif

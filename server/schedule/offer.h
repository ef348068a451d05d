/*
 * What a worker says that it can run:
 * {"worker": name, "backend", "toolkits": [versions], "socs": [names], "chips": [...]}.
 */
#ifndef SERVER_SCHEDULE_OFFER_H
#define SERVER_SCHEDULE_OFFER_H

#include "common/json.h"

/* What a job needs. A member is NULL where any will do, and `soc` may name a family. */
struct target {
    const char *backend, *soc, *toolkit;
};

/* Reads the members of these names. They stay the object's. */
struct target target_of(const cJSON *object);

bool offer_is_valid(const cJSON *offer);
/* An offer with no `toolkits`, which no worker may make, stands for workers with any. */
bool offer_meets(const cJSON *offer, struct target target);
/* Returns a short name, for g_free, that offers share if they can run the same jobs. */
char *offer_ability(const cJSON *offer);

#endif

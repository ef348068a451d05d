/* Decides, once an upload is unpacked, which problem grades it and on which chip. */
#ifndef COMMON_ROUTE_H
#define COMMON_ROUTE_H

#include <cjson/cJSON.h>

#include "common/message.h"

enum {
    ROUTE_DEFAULT_TIME_LIMIT_S = 30,
};

/* Returns the document in the array `problems` that has this id. The error lists the choices. */
const cJSON *route_find_problem(const cJSON *problems, const char *id, struct message *error);

/*
 * Returns the assignment, {"problem", "seed", "soc", "time_limit_s", "notes"}, with a fresh seed.
 * The notes belong in the job's result. NULL means an invalid submission.
 *
 * `job` may ask for a "problem", a "soc" and a "time_limit_s". `found` is what the upload holds,
 * {"operators": [names], "socs": [names]}. `offered_socs` are the chips at hand, best first.
 */
cJSON *route_assign(const cJSON *job, const cJSON *found, const cJSON *problems,
                    const cJSON *offered_socs, struct message *error);

#endif

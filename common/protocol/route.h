/* Decides, once an upload is unpacked, which problem grades it and on which chip. */
#ifndef COMMON_PROTOCOL_ROUTE_H
#define COMMON_PROTOCOL_ROUTE_H

#include "common/protocol/problem.h"

enum {
    ROUTE_DEFAULT_TIME_LIMIT_S = 30,
    /* A project's own test also compiles its caller and makes its data. */
    ROUTE_COMMAND_TIME_LIMIT_S = 300,
};

/* A job of the kind "submit" is graded. The others run the learner's own commands. */
bool route_is_graded(const cJSON *job);
/* A job of the kind "check" proves a problem's folder. It is never routed, and costs nothing. */
bool route_is_check(const cJSON *job);
bool route_takes_device(const cJSON *job);

/*
 * Returns the assignment, {"problem", "seed", "soc", "time_limit_s", "notes"}.
 * A job that is not graded gets no problem. The notes belong in the job's result. NULL means an
 * invalid submission.
 *
 * `job` may ask for a "problem", a "soc", a "time_limit_s" and a "seed", which is otherwise fresh.
 * `found` is what the upload holds, {"operators": [names], "socs": [names]}, with the "problem" of
 * its marker file if it has one. `offered_socs` are the chips at hand, best first.
 */
cJSON *route_assign(const cJSON *job, const cJSON *found, struct problem_list problems,
                    const cJSON *offered_socs, struct message *error);

#endif

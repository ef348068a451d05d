/* Proves, on this machine's CPU model, that a problem tells right answers from wrong ones. */
#ifndef CLIENT_JOBS_PROOF_H
#define CLIENT_JOBS_PROOF_H

#include "common/json.h"

struct proof_plan {
    const char *id;
    const cJSON *files; /* The folder's texts, with its solutions. */
    const char *soc;    /* NULL for the solution's own. */
    unsigned seeds;
};

/*
 * Returns {problem, passed, seeds, checks, job}, with the checks of worker/proof/proof.h. `job` is
 * that in which the solution failed, or null.
 */
cJSON *proof_run(const struct proof_plan *plan, struct message *error);
void proof_print(const cJSON *proof);

#endif

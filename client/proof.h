/* Proves, on this machine's CPU model, that a problem tells right answers from wrong ones. */
#ifndef CLIENT_PROOF_H
#define CLIENT_PROOF_H

#include "common/json.h"

struct proof_plan {
    const char *folder;
    const char *id;
    const char *soc; /* NULL for the solution's own. */
    unsigned seeds;
    bool copy_is_right;
};

/*
 * Returns {problem, passed, seeds, checks: [{name, outcome, message, message_zh}], job}. An outcome
 * is passed, warning or failed. `job` is that in which the solution failed, or null.
 */
cJSON *proof_run(const struct proof_plan *plan, struct message *error);

#endif

/* Proves, on this machine's CPU model, that a problem tells right answers from wrong ones. */
#ifndef CLIENT_JOBS_PROOF_H
#define CLIENT_JOBS_PROOF_H

#include "client/jobs/answers.h"

struct proof_plan {
    struct check_upload upload;
    const char *soc; /* NULL for the solution's own. */
    unsigned seeds;
};

struct proof *proof_run(const struct proof_plan *plan, struct message *error);
void proof_print(const struct proof *proof);

#endif

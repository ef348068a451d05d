/* Grades a known-good kernel, so that a broken host fails at once and not as learners' verdicts. */
#ifndef WORKER_PROOF_SELF_TEST_H
#define WORKER_PROOF_SELF_TEST_H

#include "worker/pipeline/pipeline.h"

struct self_test {
    const char *toolkit; /* A version. */
    const char *soc;
    const char *chip; /* Its id, or NULL for any. */
    int cancel_fd;
};

/* Returns the kernel's time in microseconds. Fails unless it is accepted, and timed. */
double self_test_run(struct pipeline *pipeline, const struct self_test *test,
                     struct message *error);
/* Tests each toolkit on each kind of healthy chip. */
int self_test_all(struct pipeline *pipeline, int cancel_fd, struct message *error);

#endif

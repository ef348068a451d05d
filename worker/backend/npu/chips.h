/*
 * The chips that a worker may use: their health, and who holds each. All slots share it.
 *
 * Only npu-smi and our own probe can set a chip aside. What a job prints, or how it exits, is the
 * learner's to choose, and only gives a reason to look.
 */
#ifndef WORKER_BACKEND_NPU_CHIPS_H
#define WORKER_BACKEND_NPU_CHIPS_H

#include "common/json.h"
#include "common/protocol/soc.h"
#include "sandbox/sandbox.h"
#include "worker/backend/toolkit.h"

struct chips;

/* One holder's sole use of a chip. */
struct chip_lease {
    int number;
    const GArray *mounts; /* Of `struct sandbox_mount`. */
    int lock_fd;
    bool is_suspect; /* A command failed on it. */
};

/* `wanted` is a list of numbers between commas, or NULL for every chip that npu-smi lists. */
struct chips *chips_open(const char *sysroot, const char *wanted, struct message *error);
/* Gives what a probe needs, and probes each chip that nobody holds. Call it before the rest. */
void chips_start_probing(struct chips *chips, struct sandbox_host *host,
                         const struct toolkit *toolkit);
void chips_close(struct chips *chips);

/*
 * Adds the healthy chips' names to `socs`, and {"id", "soc", "healthy", "detail"} of every chip to
 * `list`. Now and then it first looks at them again, and takes back those that have recovered.
 */
void chips_describe(struct chips *chips, cJSON *socs, cJSON *list);

/*
 * Waits for a healthy chip of this kind, and of this number unless that is -1. Fails if there is
 * none, with "NUMBER: reason", or once `cancel_fd` is readable.
 */
int chips_take(struct chips *chips, const struct soc *soc, int number, int cancel_fd,
               struct chip_lease *lease, struct message *error);
/* Examines the chip and lets go of it. Fails, with "NUMBER: reason", if it has been set aside. */
int chips_release(struct chips *chips, struct chip_lease *lease, struct message *error);

#endif

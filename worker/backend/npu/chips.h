/*
 * The chips that a worker may use: their health, and who holds each. All slots share it.
 *
 * Only npu-smi and our own probe can set a chip aside. What a job prints, or how it exits, is the
 * learner's to choose, and only gives a reason to look.
 */
#ifndef WORKER_BACKEND_NPU_CHIPS_H
#define WORKER_BACKEND_NPU_CHIPS_H

#include "worker/backend/backend.h"

struct chips;

/* `wanted` is a list of numbers between commas, or NULL for every chip that npu-smi lists. */
struct chips *chips_open(const char *sysroot, const char *wanted, struct message *error);
/* Gives what a probe needs, and probes each chip that nobody holds. Call it before the rest. */
void chips_start_probing(struct chips *chips, struct sandbox_host *host,
                         const struct toolkit *toolkit);
void chips_close(struct chips *chips);

/* Is the backend's `offer_devices`. Now and then it takes back the chips that have recovered. */
void chips_describe(struct chips *chips, struct offer *offer);

/* Is the backend's `take_device`. A chip is examined when it is released. */
struct device *chips_take(struct chips *chips, const struct device_request *request,
                          struct message *error);

#endif

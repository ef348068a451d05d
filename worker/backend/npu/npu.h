/* Ascend cards, through the vendor's toolkits and driver. */
#ifndef WORKER_BACKEND_NPU_NPU_H
#define WORKER_BACKEND_NPU_NPU_H

#include "worker/backend/backend.h"

struct backend *npu_open(const struct backend_options *options, struct sandbox_host *host,
                         struct message *error);

#endif

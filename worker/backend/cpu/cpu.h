/* The CPU model: our own toolkit, which needs no device nodes and stands in for every chip. */
#ifndef WORKER_BACKEND_CPU_CPU_H
#define WORKER_BACKEND_CPU_CPU_H

#include "worker/backend/backend.h"

struct backend *cpu_open(const struct backend_options *options, struct sandbox_host *host,
                         struct message *error);

#endif

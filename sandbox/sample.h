/* What a sandbox has used so far, as its cgroup or its /proc shows it. */
#ifndef SANDBOX_SAMPLE_H
#define SANDBOX_SAMPLE_H

#include <stdbool.h>
#include <stdint.h>

struct sample {
    int64_t cpu_us;
    int64_t memory_bytes;
    bool out_of_memory;
    bool out_of_processes;
};

#endif

/* Counts what a sandbox's processes hold, through a descriptor of the sandbox's own /proc. */
#ifndef SANDBOX_CENSUS_H
#define SANDBOX_CENSUS_H

#include <stdint.h>

struct census {
    int64_t cpu_us;
    int64_t memory_bytes;
    int threads; /* With init's. */
    int living_processes;
};

struct census census_take(int proc_fd);
/* The space of files that are open but have no name, which no walk of the folders finds. */
int64_t census_unnamed_file_bytes(int proc_fd);

#endif

/* One holder's sole use of a chip, and the programs that it runs there. */
#ifndef WORKER_BACKEND_NPU_HELD_CHIP_H
#define WORKER_BACKEND_NPU_HELD_CHIP_H

#include "sandbox/scratch.h"
#include "worker/backend/program.h"

struct held_chip {
    struct device device;
    struct chips *chips;
    int number;
    const GArray *nodes; /* Of `struct sandbox_mount`. */
    int lock_fd;
    bool is_suspect;         /* A program failed on it. */
    struct scratch *scratch; /* For the runtime's logs, or NULL if nobody reads them. */
    unsigned log_count;
};

/* Is the `run` of a held chip's device. */
int held_chip_run(struct device *device, struct program program,
                  const struct program_caller *caller, struct program_end *end,
                  struct message *error);

#endif

/* Holds a chip for the one stage of a job that needs it. */
#ifndef WORKER_BACKEND_NPU_ON_CHIP_H
#define WORKER_BACKEND_NPU_ON_CHIP_H

#include "worker/job/job.h"

/*
 * Waits for a chip, which the request's "chip" may name, and runs the stage. If the chip turns out
 * to be sick, the verdict is system_error whatever the stage found, and the result has "sick_chip",
 * on which the server tries the job again.
 */
int on_chip_run(struct job *job, int (*stage)(struct job *job, struct message *error),
                struct message *error);

#endif

/* The exit statuses of the harness. It needs no library, so any toolkit's compiler can read it. */
#ifndef WORKER_PROGRAMS_HARNESS_EXIT_STATUS_H
#define WORKER_PROGRAMS_HARNESS_EXIT_STATUS_H

/* When this is set, a program does all of its own work but loads nothing of the learner's. */
#define HARNESS_CONTROL_VARIABLE "NPUPOOL_CONTROL"

/* The failures avoid the small numbers with which learners' code exits. */
enum harness_status {
    HARNESS_DONE = 0,
    HARNESS_BROKEN = 80,
    HARNESS_NOT_LOADED,
    HARNESS_NO_TILING_FUNCTION,
    HARNESS_TILING_FAILED,
    HARNESS_NO_BLOCKS,
    HARNESS_TILING_TOO_LARGE,
    HARNESS_NO_RECORD,
    HARNESS_CALL_REFUSED,
    HARNESS_OUT_OF_MEMORY,
    HARNESS_KERNEL_FAILED,
    HARNESS_GUARD_OVERWRITTEN,
};

#endif

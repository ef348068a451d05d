/* Runs one program of the harness on one case, in a sandbox of its own, and judges how it ended. */
#ifndef WORKER_GRADED_HARNESS_RUN_H
#define WORKER_GRADED_HARNESS_RUN_H

#include "worker/backend/ending.h"
#include "worker/graded/grading.h"

/* Where the program sees the one folder that it may write. */
#define HARNESS_RESULTS "/job/results"
#define HARNESS_TILING_LIBRARY PACKAGE_FOLDER "/op_impl/ai_core/tbe/op_tiling/liboptiling.so"
#define HARNESS_RECORD "record.bin"

struct harness_run {
    struct ending_subject subject;
    struct program program; /* Its arguments, own mounts, budget and device. */
    const char *results;    /* The scratch folder that it may write. */
    bool is_optional;       /* A limit then ends it with no verdict. */
    bool has_finished;      /* Set if it ran to its end, even with findings. */
};

/* A case that fails gets its verdict, and the job goes on. Only the job's own is returned. */
enum verdict harness_run(struct grading *grading, struct graded_case *test_case,
                         struct harness_run *run, struct message *message);

#endif

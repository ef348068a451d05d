/* Runs one program of the harness on one case, in a sandbox of its own, and judges how it ended. */
#ifndef WORKER_GRADED_TRIAL_H
#define WORKER_GRADED_TRIAL_H

#include "worker/job/ending.h"
#include "worker/job/job.h"

/* Where the program sees the one folder that it may write. */
#define TRIAL_RESULTS "/job/results"
#define TRIAL_TILING_LIBRARY JOB_PACKAGE "/op_impl/ai_core/tbe/op_tiling/liboptiling.so"
#define TRIAL_RECORD "record.bin"

/* What the trials of one stage share. */
struct trial_series {
    struct ending_subject subject;
    const char *results; /* Case N writes in the scratch folder's RESULTS/N. */
    bool uses_device;
    bool is_optional; /* A limit then ends a trial with no verdict. */
    int64_t limit_ms; /* For all the cases together. */
    int64_t spent_us;
};

/*
 * A case that fails gets its verdict, and the job goes on. Returns 1 if the program ran to its
 * end, even with findings, 0 if it did not, and -1 if the job is over.
 */
int trial_run(struct job *job, struct trial_series *series, struct job_case *test_case,
              const char *const *argv, const struct sandbox_mount *mounts, size_t mount_count,
              struct message *error);

#endif

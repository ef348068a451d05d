/* Grades the projects of a problem's folder against that problem, each time with a fresh seed. */
#ifndef WORKER_PROOF_PROOF_GRADING_H
#define WORKER_PROOF_PROOF_GRADING_H

#include "common/protocol/verdict.h"
#include "worker/pipeline/pipeline.h"

struct proof_grader {
    struct pipeline *pipeline;
    const struct job_request *request; /* The check. */
    const struct job_owner *owner;
    const struct problem *problem;
    GString *log; /* Of the last grading. */
};

/* Returns the files below one of the folder's parts, such as "solution", by their paths in it. */
cJSON *proof_project(const cJSON *files, const char *part);
/* Returns the result, with its `soc`. Our own faults are the verdict system_error. */
struct job_result *proof_grade(const struct proof_grader *grader, const cJSON *project,
                               bool tries_guesses);

#endif

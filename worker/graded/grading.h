/*
 * What the stages of a graded job share. Its scratch folder holds:
 *   project/               the learner's project, with op_host/ and op_kernel/ at its top
 *   sources/               what the build takes from it
 *   cases/N/input_I.bin    the inputs of case N
 *   tiling/N/              what the tiling function made of their shapes
 *   out/N/output_I.bin     what the kernel made of their values
 *   timed/N/K/             the outputs of timed launch K, whose inputs are in cases/N/K
 *   expected/              never mounted where the learner's code runs
 */
#ifndef WORKER_GRADED_GRADING_H
#define WORKER_GRADED_GRADING_H

#include "worker/graded/idle_makers.h"
#include "worker/graded/package_cache.h"
#include "worker/job/job.h"

/* Where sandboxes see the package's vendors/, and the package in it. */
#define PACKAGE_OPP "/job/opp"
#define PACKAGE_OPP_VENDORS PACKAGE_OPP "/vendors"
#define PACKAGE_FOLDER PACKAGE_OPP_VENDORS "/customize"

struct graded_case {
    int number; /* N, the case's index among the problem's cases. */
    const struct problem_case *definition;
    struct case_result *result; /* It is the job's result's. */
    bool has_outputs;           /* The kernel ran to its end, so out/N can be compared. */
    int timed_launches;         /* How many more launches there are: see timed_launches.h. */
    bool lacks_launch;          /* It ran under msprof, which saw no kernel. */
};

struct grading {
    struct job *job;
    struct package_cache *packages;
    struct idle_makers *makers;
    const struct problem *problem;
    struct graded_case *cases; /* The public ones come first. A practice job has no others. */
    size_t case_count;
    GPtrArray *sources; /* Of `struct source`, from the build stage on, as is the package. */
    struct package *package;
    struct time_budget tiling_time;
};

/* Sets the case's verdict, unless it has one. */
static inline void grading_fail_case(struct graded_case *test_case, enum verdict verdict,
                                     const struct message *message)
{
    if (test_case->result->verdict != VERDICT_NONE)
        return;
    test_case->result->verdict = verdict;
    phrase_set_message(&test_case->result->message, message);
}

/* The stages, as job/stage.h runs them. The context of each is the grading. */
enum verdict stage_build(void *context, struct message *message);
enum verdict stage_data(void *context, struct message *message);
enum verdict stage_tile(void *context, struct message *message);
enum verdict stage_run(void *context, struct message *message);
enum verdict stage_compare(void *context, struct message *message);
/* The run stage calls this, between the public cases and the hidden ones. */
enum verdict stage_tile_hidden(struct grading *grading, struct message *message);

#endif

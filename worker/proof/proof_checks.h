/* What the gradings of a proof say about the problem. Each function gives one row of the report. */
#ifndef WORKER_PROOF_PROOF_CHECKS_H
#define WORKER_PROOF_PROOF_CHECKS_H

#include "common/protocol/result.h"

enum guess {
    GUESS_ZEROS,
    GUESS_CONSTANT,
    GUESS_COPY,
    GUESS_COUNT,
};

struct check {
    const char *name;
    enum check_outcome outcome;
    struct message text;
};

/* What the solution's gradings showed, over all seeds. */
typedef struct {
    struct {
        bool was_accepted;
        char *passed_case;
    } guesses[GUESS_COUNT];
    double limit_used;
    char *tightest_case;
} Evidence;

void evidence_add(Evidence *evidence, const struct job_result *result);
void evidence_clear(Evidence *evidence);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Evidence, evidence_clear)

/* A project's gradings, which end at the first that settles its check. */
struct series {
    const char *part;
    unsigned graded, seeds;
    const struct job_result *last; /* Its result. */
};

/* Tells whether the project ran, and a case refused it. */
bool check_is_caught(const struct job_result *result);

struct check check_solution(struct series series);
struct check check_margin(const Evidence *evidence);
struct check check_guess(const Evidence *evidence, enum guess guess);
struct check check_wrong(struct series series, bool replaces_a_file);
struct check check_without_wrong(void);
struct check check_starter(const struct job_result *result);

#endif

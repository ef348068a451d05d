/* The jobs that were entered for exams. server/exams/judge.h decides what each is worth. */
#ifndef SERVER_STORE_ATTEMPTS_H
#define SERVER_STORE_ATTEMPTS_H

#include "server/store/db.h"

/* SQL that is true if the finished row of `jobs` says nothing of the learner's work. */
#define ATTEMPT_IS_FREE                                                                            \
    "(jobs.verdict IN ('system_error', 'unsupported') OR jobs.stopped_by IS NOT NULL"              \
    " OR jobs.soc IS NULL OR jobs.started_ms IS NULL)"

/* One learner at one exam. */
struct candidate {
    const char *exam_id;
    int64_t user_id;
};

/* Enters a new job for each of its owner's exams that it may belong to. */
int attempts_enter(struct db *db, const char *job_id, struct message *error);
/*
 * Returns {exam, user_id, job_number, problem, allowed, state, certificate}, for each exam that may
 * have it. `certificate` is the id of the user's newest valid one, or null.
 */
cJSON *attempts_of_job(struct db *db, const char *job_id, struct message *error);
/* Returns {exam, user_id} of all of the job's entries. */
cJSON *attempts_list_candidates(struct db *db, const char *job_id, struct message *error);

/*
 * Returns the pending attempts whose jobs have finished, oldest first, as {job_number, problem,
 * allowed, is_related, is_free, exam_state, backend, soc, exam_backend, exam_soc}.
 */
cJSON *attempts_list_due(struct db *db, struct candidate candidate, struct message *error);
/* Counts the candidate's older attempts in that state which are, or may be, at the same problem. */
int64_t attempts_count_older(struct db *db, struct candidate candidate, const cJSON *attempt,
                             const char *state, struct message *error);
int attempts_set_state(struct db *db, const char *exam_id, const cJSON *attempt, const char *state,
                       struct message *error);
/* Makes attempts pending again, and returns their {exam, user_id}. The user 0 is everybody. */
cJSON *attempts_reopen(struct db *db, struct candidate candidate, struct message *error);

/*
 * Returns a row for each of the exam's problems: the first of the best attempts as {problem, job,
 * verdict, score, source_sha256, backend, soc}, and {attempts_used, attempts_pending, late}.
 */
cJSON *attempts_sum_up(struct db *db, struct candidate candidate, struct message *error);

#endif

/* The jobs that were entered for exams. server/exams/judge.h decides what each is worth. */
#ifndef SERVER_STORE_ATTEMPTS_H
#define SERVER_STORE_ATTEMPTS_H

#include "server/store/db.h"

// clang-format off
/* SQL that is true if the finished row of `jobs` says nothing of the learner's work. */
#define ATTEMPT_IS_FREE                                                                            \
    "(jobs.verdict IN ('system_error', 'unsupported') OR jobs.stopped_by IS NOT NULL"              \
    " OR jobs.soc IS NULL OR jobs.started_ms IS NULL OR jobs.asked ->> 'practice' IS TRUE"         \
    " OR ((jobs.verdict = 'cancelled' OR jobs.cancel_requested)"                                   \
    " AND NOT EXISTS (SELECT 1 FROM json_each(jobs.report, '$.stages')"                            \
    " WHERE type = 'object' AND value ->> 'name' = 'run')))"
// clang-format on

/* One learner at one exam. */
struct candidate {
    const char *exam_id;
    int64_t user_id;
};

#define CANDIDATE_ARGS(candidate, ...)                                                             \
    DB_ARGS(db_text((candidate).exam_id), db_integer((candidate).user_id), ##__VA_ARGS__)

/* A place among a learner's attempts. */
struct attempt_order {
    int64_t ms, job_number;
};

/* Takes a row with {exam, user_id}, which must outlive the result. */
struct candidate attempts_candidate_of(const cJSON *row);

/* Enters a new job for each of its owner's exams that it may belong to. */
int attempts_enter(struct db *db, const char *job_id, struct message *error);
/* Enters the candidate's jobs from that one on, as if the terms had been what they are now. */
int attempts_enter_again(struct db *db, struct candidate candidate, int64_t first_job_number,
                         struct message *error);
/*
 * Returns {exam, title, title_zh, user_id, order_ms, job_number, problem, allowed, state,
 * score, created_ms, is_running_cases, certificate}, for each exam that may have the job.
 * `certificate` is the id of the user's current one if the job did as well as it says, or null.
 */
cJSON *attempts_of_job(struct db *db, const char *job_id, struct message *error);
/* Returns {exam, user_id} of all of the job's entries. */
cJSON *attempts_list_candidates(struct db *db, const char *job_id, struct message *error);

/*
 * These return attempts in their order, as {order_ms, job_number, state, problem, allowed,
 * is_finished, is_related, is_free, stays_free, is_cancelled, exam_state, backend, soc,
 * exam_backend, exam_soc}. A due one is pending, and its job has finished. A placed one is pending
 * or counted.
 */
cJSON *attempts_list_due(struct db *db, struct candidate candidate, struct message *error);
cJSON *attempts_list_placed(struct db *db, struct candidate candidate, struct message *error);
cJSON *attempts_list_all(struct db *db, struct candidate candidate, struct message *error);
int64_t attempts_count_placed(struct db *db, struct candidate candidate, struct message *error);
/* Counts the candidate's older attempts that count at the same problem. */
int64_t attempts_count_older(struct db *db, struct candidate candidate, const cJSON *attempt,
                             struct message *error);
int attempts_set_state(struct db *db, const char *exam_id, const cJSON *attempt, const char *state,
                       struct message *error);
/* Returns the {exam, user_id} of everybody who has an entry. The user 0 is everybody. */
cJSON *attempts_list_entrants(struct db *db, struct candidate candidate, struct message *error);

/* Gives {user_id, problem, backend, soc, created_ms, is_practice}, if a learner entered the job. */
int attempts_find_job(struct db *db, const char *job_id, cJSON **job, struct message *error);
/* Makes the job a practice run. */
int attempts_make_practice(struct db *db, const char *job_id, struct message *error);
/* Returns the {id} of the user's entered jobs that were routed and are in the queue again. */
cJSON *attempts_list_returned(struct db *db, int64_t user_id, struct message *error);

/*
 * Returns a row for each of the exam's problems: the first of the best attempts as {problem, job,
 * verdict, score, source_sha256, backend, soc}, and {attempts_used, attempts_pending, late}.
 */
cJSON *attempts_sum_up(struct db *db, struct candidate candidate, struct message *error);

#endif

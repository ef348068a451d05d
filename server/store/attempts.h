/* The jobs that were entered for exams. server/exams/judge.h decides what each is worth. */
#ifndef SERVER_STORE_ATTEMPTS_H
#define SERVER_STORE_ATTEMPTS_H

#include "common/protocol/attempt.h"
#include "common/protocol/exams/exam.h"
#include "server/store/candidate.h"

#define DECLARATIONS "server/store/attempts.def"
#include "common/record/declare.h"

// clang-format off
/* SQL that is true if the finished row of `jobs` says nothing of the learner's work. */
#define ATTEMPT_IS_FREE                                                                            \
    "(jobs.verdict IN ('system_error', 'unsupported') OR jobs.stopped_by IS NOT NULL"              \
    " OR jobs.soc IS NULL OR jobs.started_ms IS NULL OR jobs.asked ->> 'practice' IS TRUE"         \
    " OR ((jobs.verdict = 'cancelled' OR jobs.cancel_requested)"                                   \
    " AND NOT EXISTS (SELECT 1 FROM json_each(jobs.report, '$.stages')"                            \
    " WHERE type = 'object' AND value ->> 'name' = 'run')))"
// clang-format on

enum attempt_scope {
    ATTEMPTS_DUE,    /* Pending, though their jobs have finished. */
    ATTEMPTS_PLACED, /* Pending or counted. */
    ATTEMPTS_ALL,
};

/* Enters a new job for each of its owner's exams that it may belong to. */
int attempts_enter(struct db *db, const char *job_id, struct message *error);
/* Enters the candidate's jobs from that one on, as if the terms had been what they are now. */
int attempts_enter_again(struct db *db, struct candidate candidate, int64_t first_job_number,
                         struct message *error);
/* The exam that closes first comes first. */
int attempts_list_terms(struct db *db, const struct entered_job *job,
                        struct entry_terms_list *terms, struct message *error);
/* Lists one for each exam that may have the job. */
int attempts_of_job(struct db *db, const char *job_id, struct job_attempt_list *attempts,
                    struct message *error);
/* Lists each learner once for each exam that has one of their jobs. */
int attempts_list_candidates(struct db *db, struct text_list job_ids,
                             struct candidate_list *candidates, struct message *error);

/* Lists them in their order. */
int attempts_list(struct db *db, struct candidate candidate, enum attempt_scope scope,
                  struct attempt_list *attempts, struct message *error);
int64_t attempts_count_placed(struct db *db, struct candidate candidate, struct message *error);
/* Counts the candidate's older attempts that count at the problem. */
int64_t attempts_count_older(struct db *db, struct candidate candidate, const char *problem,
                             struct attempt_order place, struct message *error);
int attempts_set_state(struct db *db, const char *exam_id, int64_t job_number,
                       enum attempt_state state, struct message *error);
/* Lists those who have an entry. The user 0 is everybody. */
int attempts_list_entrants(struct db *db, struct candidate candidate,
                           struct candidate_list *entrants, struct message *error);

/* Gives NULL unless a learner entered the job. */
int attempts_find_job(struct db *db, const char *job_id, struct entered_job **job,
                      struct message *error);
/* Makes the job a practice run. */
int attempts_make_practice(struct db *db, const char *job_id, struct message *error);
/* Lists the user's entered jobs that were routed and are in the queue again. */
int attempts_list_returned(struct db *db, int64_t user_id, struct text_list *job_ids,
                           struct message *error);

int attempts_sum_up(struct db *db, struct candidate candidate,
                    struct problem_standing_list *problems, struct message *error);

#endif

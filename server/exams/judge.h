/*
 * Decides what each attempt is worth, and lets certificates follow. The caller holds a transaction.
 *
 * Attempts are taken in the order of arrival, whatever the order in which their jobs finish. One
 * stays pending while older, unfinished ones might still use up the limit.
 */
#ifndef SERVER_EXAMS_JUDGE_H
#define SERVER_EXAMS_JUDGE_H

#include "server/base/server.h"
#include "server/schedule/offer.h"
#include "server/store/attempts.h"

int judge_finished_job(struct server *server, const char *job_id, struct message *error);
/* Follows the end of many jobs, in one pass for each of the rows {exam, user_id}. */
int judge_candidates(struct server *server, const cJSON *rows, struct message *error);
/* Follows a change of results or terms, after which no attempt is taken as settled. */
int judge_afresh(struct db *db, struct candidate candidate, struct message *error);
/* Puts back in the queue the user's jobs that were held until older ones should end. */
int judge_release_held_jobs(struct server *server, int64_t user_id, struct message *error);

/* What some of a learner's attempts take of the limit at one problem. */
struct tally {
    int64_t used;
    int64_t pending;
    int64_t unrouted; /* Those that are pending, and may be at any problem. */
};

/* Sums up the attempts that come before a place. Without a job's number, all that count do. */
int judge_tally(struct db *db, struct candidate candidate, const char *problem,
                struct attempt_order before, struct tally *tally, struct message *error);

/* Tells whether a job's backend and chip, as far as they are known, are the exam's. */
bool judge_target_fits(struct target job, struct target exam);

#endif

/*
 * Decides what each attempt is worth, and lets certificates follow. The caller holds a transaction.
 *
 * Attempts are taken in the order of arrival, whatever the order in which their jobs finish. One
 * stays pending while older, unfinished ones might still use up the limit.
 */
#ifndef SERVER_EXAMS_JUDGE_H
#define SERVER_EXAMS_JUDGE_H

#include "server/base/server.h"
#include "server/store/attempts.h"

/* Each learner is judged once at each exam, however many of the jobs are theirs. */
int judge_finished_jobs(struct server *server, struct text_list job_ids, struct message *error);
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

/* These tell whether a job's backend or chip, as far as it is known, is the exam's. */
bool judge_backend_fits(enum backend_kind job, enum backend_kind exam);
bool judge_soc_fits(const char *job, const char *exam);

#endif

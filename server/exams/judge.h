/*
 * Decides what each attempt is worth, and lets certificates follow. The caller holds a transaction.
 *
 * Attempts are taken in the order of submission, whatever the order in which their jobs finish. One
 * stays pending while older, unfinished ones might still use up the limit.
 */
#ifndef SERVER_EXAMS_JUDGE_H
#define SERVER_EXAMS_JUDGE_H

#include "server/offer.h"
#include "server/server.h"
#include "server/store/attempts.h"

int judge_finished_job(struct server *server, const char *job_id, struct message *error);
/* Follows a change of results. The rows are {exam, user_id}. */
int judge_candidates(struct server *server, const cJSON *rows, struct message *error);
/* Follows a change of terms. The user 0 is everybody. */
int judge_again(struct server *server, struct candidate candidate, struct message *error);

/* Tells whether a job's backend and chip, as far as they are known, are the exam's. */
bool judge_target_fits(struct target job, struct target exam);

#endif

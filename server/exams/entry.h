/* What its owner's exams mean for a new job: its backend, its priority, its chip and its cases. */
#ifndef SERVER_EXAMS_ENTRY_H
#define SERVER_EXAMS_ENTRY_H

#include "server/base/server.h"
#include "server/store/jobs.h"

/* Takes an open exam's backend if none was asked for, and hurries an attempt at one that closes. */
int entry_plan(struct db *db, struct new_job *job, struct message *error);

/* Gives the assignment the chip of the job's exam on that problem, if it is among `socs`. */
int entry_take_exams_soc(struct db *db, const char *job_id, struct text_list socs,
                         struct assignment *assignment, struct message *error);
/*
 * Lets a routed job keep its hidden cases only if it pays for them with an attempt, or if no exam
 * asks that. Otherwise it becomes a practice run. Returns 1, or 0 if older jobs must end first to
 * tell: the caller then holds it back, and it is let go through server/schedule/dispatch.h.
 */
int entry_guard_hidden_cases(struct server *server, const char *job_id,
                             struct assignment *assignment, struct message *error);

#endif

/*
 * Moves jobs between queued, running and finished. Each move is one transaction, after which those
 * who wait are woken: on the job's id and on its lease's id. server/schedule/dispatch.h wakes idle
 * slots.
 */
#ifndef SERVER_JOBS_QUEUE_H
#define SERVER_JOBS_QUEUE_H

#include "server/base/server.h"
#include "server/store/jobs.h"
#include "server/store/leases.h"
#include "server/store/logs.h"

struct stored_job *queue_submit(struct server *server, const struct new_job *job,
                                struct message *error);
/* Ends a queued job, and tells the worker of a running one. */
int queue_cancel(struct server *server, struct stored_job *job, struct message *error);
/* The same for many that are unfinished, in one commit. It reads their ids, users and leases. */
int queue_discard(struct server *server, struct stored_job_list jobs, struct message *error);
int queue_cancel_user(struct server *server, int64_t user_id, struct message *error);
/* Fills in the job's part of `wanted`. Gives NULL if no job fits. */
int queue_lease(struct server *server, struct new_lease wanted, struct lease **lease,
                struct message *error);
/* Reserves card time, and returns 1. After 0 the lease has ended, for want of card time. */
int queue_take_device(struct server *server, struct lease *lease, struct message *error);
/* Commits the pipeline's result and its charge together. A sick chip's result is thrown away. */
int queue_finish(struct server *server, const struct lease *lease, struct job_result *result,
                 const struct sealed_log *log, struct message *error);
/* Finishes a job that has no result but a verdict and its reason. */
int queue_reject(struct server *server, const struct lease *lease, enum verdict verdict,
                 const struct message *reason, struct message *error);
/* Puts the job back in its old place, unless it was cancelled or has come back too often. */
int queue_take_back(struct server *server, const struct lease *lease, enum job_return why,
                    struct message *error);
/* Takes back a routed job, which then waits until an older attempt of its owner's has ended. */
int queue_hold(struct server *server, const struct lease *lease, struct message *error);

/* Nobody waits for these, so they log their failures. */
void queue_expire_grants(struct server *server);
void queue_take_back_expired(struct server *server);
void queue_take_back_from(struct server *server, int64_t worker_id, enum job_return why);

#endif

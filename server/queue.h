/*
 * Moves jobs between queued, running and finished. Each move is one transaction, after which those
 * who wait are woken: on the job's id, on its lease's id, and on QUEUE_TOPIC if there is work.
 */
#ifndef SERVER_QUEUE_H
#define SERVER_QUEUE_H

#include "common/verdict.h"
#include "server/server.h"
#include "server/store/jobs.h"
#include "server/store/leases.h"

#define QUEUE_TOPIC "queue"

enum queue_return {
    QUEUE_RETURN_RELEASED, /* The worker or the server is stopping. */
    QUEUE_RETURN_ROUTED,   /* The worker lacks the job's target. */
    QUEUE_RETURN_LOST,     /* The worker died or fell silent. */
};

/* Returns the job's record. */
cJSON *queue_submit(struct server *server, const struct new_job *job, struct message *error);
/* Ends a queued job, and tells the worker of a running one. */
int queue_cancel(struct server *server, const cJSON *record, struct message *error);
/* Gives NULL if no job fits. Asking twice under one lease id gives the same lease. */
int queue_lease(struct server *server, const struct new_lease *wanted, cJSON **lease,
                struct message *error);
/* Commits the pipeline's result and its charge together. */
int queue_finish(struct server *server, const cJSON *lease, const cJSON *result,
                 struct message *error);
/* Finishes a job that has no result but a verdict and its reason. */
int queue_reject(struct server *server, const cJSON *lease, enum verdict verdict,
                 const struct message *reason, struct message *error);
/* Puts the job back in its old place, unless it was cancelled or has been lost too often. */
int queue_take_back(struct server *server, const cJSON *lease, enum queue_return why,
                    struct message *error);

/* Nobody waits for these two, so they log their failures. */
void queue_take_back_expired(struct server *server);
void queue_take_back_from(struct server *server, int64_t worker_id, enum queue_return why);

#endif

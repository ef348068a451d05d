/*
 * Brings queued jobs and idle slots together. It keeps server/schedule/turns.h in step with the
 * database, knows which workers are there, and wakes one sleeping slot for each job that can start.
 */
#ifndef SERVER_SCHEDULE_DISPATCH_H
#define SERVER_SCHEDULE_DISPATCH_H

#include "common/protocol/job.h"
#include "server/base/server.h"
#include "server/schedule/turns.h"
#include "server/store/leases.h"

/* Sets `server->dispatch`, from the queued jobs. The caller closes it, even after a failure. */
int dispatch_open(struct server *server, struct message *error);
void dispatch_close(struct server *server);

/* These follow each commit that changes a job's state or a user's balance. They log a failure. */
void dispatch_note_job(struct server *server, const char *job_id, int64_t user_id);
/* Gives the queued job no turn until it is noted again. */
void dispatch_hold_job(struct server *server, const char *job_id);
void dispatch_note_user(struct server *server, int64_t user_id);

/* Gives the job whose turn it is on the lease's slot, or NULL. */
int dispatch_pick(struct server *server, const struct new_lease *lease, const struct turn **turn,
                  struct message *error);
/* The slot sleeps on the topic of its ability, which is woken when there is a job for it. */
void dispatch_note_idle_slot(struct server *server, const struct new_lease *lease);
/* A slot that was woken and took no job calls this, so that another is woken in its place. */
void dispatch_wake_slots(struct server *server);

/* Counts the queued jobs that new workers with this offer could start at once. */
int64_t dispatch_count_startable(const struct server *server, const struct offer *offer);

/* A worker counts as present until `silence_s` have passed without another call. */
void dispatch_note_worker(struct server *server, const struct offer *offer, double silence_s);
bool dispatch_is_present(const struct server *server, const char *worker);
struct text_list dispatch_list_present(const struct server *server);

/* Says why a queued job has not started. */
struct waiting *dispatch_explain_wait(struct server *server, const char *id, struct message *error);

#endif

/* Webhooks, and the events that wait for them or have gone to them. */
#ifndef SERVER_STORE_WEBHOOKS_H
#define SERVER_STORE_WEBHOOKS_H

#include "common/protocol/webhook.h"
#include "server/store/db.h"

#define WEBHOOK_SECRET_PREFIX "whsec_"

#define DECLARATIONS "server/store/webhooks.def"
#include "common/record/declare.h"

struct new_webhook *webhooks_add(struct db *db, const char *url, struct text_list events,
                                 struct message *error);
int webhooks_list(struct db *db, struct webhook_list *webhooks, struct message *error);
/* These return 0 if there is no such webhook. */
int64_t webhooks_exists(struct db *db, const char *id, struct message *error);
int webhooks_remove(struct db *db, const char *id, struct message *error);
int webhooks_ping(struct db *db, const char *id, struct message *error);

/* Queues the event for each webhook that wants it. Call it in the transaction that it tells of. */
int webhooks_emit(struct db *db, const char *event, const cJSON *data, struct message *error);
int webhooks_emit_finished_job(struct db *db, const char *job_id, struct message *error);

/* Lists the log, newest first, from before the delivery `before_id` if that is given. */
int webhooks_list_deliveries(struct db *db, const char *id, const char *before_id, int limit,
                             struct webhook_delivery_list *deliveries, struct message *error);
/* Lists each webhook's longest due delivery. */
int webhooks_list_due(struct db *db, struct due_delivery_list *due, struct message *error);
/* `retry_ms` is the wait before the next attempt, or 0 if there is to be none. */
int webhooks_record_attempt(struct db *db, int64_t delivery_id, bool succeeded, const char *outcome,
                            int64_t retry_ms, struct message *error);

#endif

/* Webhooks, and the events that wait for them or have gone to them. server/webhooks/courier.h sends
 * those.
 */
#ifndef SERVER_STORE_WEBHOOKS_H
#define SERVER_STORE_WEBHOOKS_H

#include "server/store/db.h"

#define WEBHOOK_SECRET_PREFIX "whsec_"

/* Returns the webhook as it is listed, and with its new "secret". */
cJSON *webhooks_add(struct db *db, const char *url, const cJSON *events, struct message *error);
/* Returns rows of {id, url, events, pending, created_at}. */
cJSON *webhooks_list(struct db *db, struct message *error);
/* These return 0 if there is no such webhook. */
int64_t webhooks_exists(struct db *db, const char *id, struct message *error);
int webhooks_remove(struct db *db, const char *id, struct message *error);
int webhooks_ping(struct db *db, const char *id, struct message *error);

/* Queues the event for each webhook that wants it. Call it in the transaction that it tells of. */
int webhooks_emit(struct db *db, const char *event, const cJSON *data, struct message *error);
int webhooks_emit_finished_job(struct db *db, const char *job_id, struct message *error);

/* Returns the log, newest first, from before the delivery `before_id` if that is given. */
cJSON *webhooks_list_deliveries(struct db *db, const char *id, const char *before_id, int limit,
                                struct message *error);
/* Returns each webhook's longest due delivery: {id, webhook_id, url, secret, message_id, attempts,
 * body}. */
cJSON *webhooks_list_due(struct db *db, struct message *error);
/* `retry_ms` is the wait before the next attempt, or 0 if there is to be none. */
int webhooks_record_attempt(struct db *db, int64_t delivery_id, bool succeeded, const char *outcome,
                            int64_t retry_ms, struct message *error);

#endif

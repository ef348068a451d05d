#include "server/store/webhooks.h"

#include <sodium.h>

#include "server/store/jobs.h"

enum {
    SECRET_BYTES = 32,
    LOG_DAYS = 30,
};

#define WEBHOOK_COLUMNS                                                                            \
    "id, url, events, created_ms,"                                                                 \
    " (SELECT count(*) FROM deliveries WHERE webhook_id = webhooks.id AND next_ms IS NOT NULL)"    \
    " AS pending"
#define INSERT_DELIVERY "INSERT INTO deliveries (webhook_id, event, data, created_ms, next_ms)"

struct new_webhook *webhooks_add(struct db *db, const char *url, struct text_list events,
                                 struct message *error)
{
    guchar bytes[SECRET_BYTES];
    randombytes_buf(bytes, sizeof bytes);
    g_autofree char *key = g_base64_encode(bytes, sizeof bytes);
    g_autofree char *secret = g_strconcat(WEBHOOK_SECRET_PREFIX, key, NULL);
    g_autoptr(cJSON) names = cJSON_CreateStringArray(events.items, (int)events.count);
    struct new_webhook *webhook = NULL;
    if (db_run(db, "INSERT INTO webhooks VALUES (NULL, ?, ?, ?, now_ms())",
               DB_ARGS(db_text(url), db_text(secret), db_json(names)), error) > 0)
        db_find(db, new_webhook, &webhook,
                "SELECT secret, " WEBHOOK_COLUMNS " FROM webhooks WHERE id = last_insert_rowid()",
                NULL, error);
    return webhook;
}

int webhooks_list(struct db *db, struct webhook_list *webhooks, struct message *error)
{
    return db_list(db, webhook, webhooks, "SELECT " WEBHOOK_COLUMNS " FROM webhooks ORDER BY id",
                   NULL, error);
}

int64_t webhooks_exists(struct db *db, const char *id, struct message *error)
{
    return db_count(db, "SELECT count(*) FROM webhooks WHERE id = ?", DB_ARGS(db_text(id)), error);
}

int webhooks_remove(struct db *db, const char *id, struct message *error)
{
    return db_run(db, "DELETE FROM webhooks WHERE id = ?", DB_ARGS(db_text(id)), error);
}

int webhooks_ping(struct db *db, const char *id, struct message *error)
{
    return db_run(db,
                  INSERT_DELIVERY
                  " SELECT id, 'ping', '{}', now_ms(), now_ms() FROM webhooks WHERE id = ?",
                  DB_ARGS(db_text(id)), error);
}

int webhooks_emit(struct db *db, const char *event, const cJSON *data, struct message *error)
{
    if (db_run(
            db,
            "DELETE FROM deliveries WHERE created_ms < now_ms() - ? * 86400000 AND next_ms IS NULL",
            DB_ARGS(db_integer(LOG_DAYS)), error) < 0)
        return -1;
    return db_run(db,
                  INSERT_DELIVERY " SELECT webhooks.id, ?1, ?2, now_ms(), now_ms()"
                                  " FROM webhooks, json_each(events) WHERE value = ?1",
                  DB_ARGS(db_text(event), db_json(data)), error);
}

int webhooks_emit_finished_job(struct db *db, const char *job_id, struct message *error)
{
    int64_t count = db_count(db, "SELECT count(*) FROM webhooks", NULL, error);
    if (count <= 0)
        return (int)count;
    cleanup_record(job_summary) summary = jobs_summary(db, job_id, error);
    if (!summary)
        return -1;
    /* A regrade's replays are only a preview, until it is applied. */
    g_autoptr(cJSON) data = job_summary_to_json(summary);
    return summary->replay_of ? 0 : webhooks_emit(db, "job.finished", data, error);
}

int webhooks_list_deliveries(struct db *db, const char *id, const char *before_id, int limit,
                             struct webhook_delivery_list *deliveries, struct message *error)
{
    return db_list(db, webhook_delivery, deliveries,
                   "SELECT id, message_id, event, data, state, attempts, outcome, created_ms,"
                   " next_ms FROM deliveries"
                   " WHERE webhook_id = ? AND id < coalesce(? + 0, 1 << 62)"
                   " ORDER BY id DESC LIMIT ?",
                   DB_ARGS(db_text(id), db_text(before_id), db_integer(limit)), error);
}

int webhooks_list_due(struct db *db, struct due_delivery_list *due, struct message *error)
{
    return db_list(db, due_delivery, due,
                   "SELECT due.id, webhook_id, url, secret, message_id, attempts,"
                   " json_object('type', event, 'timestamp',"
                   " strftime('%Y-%m-%dT%H:%M:%fZ', due.created_ms / 1e3, 'unixepoch'),"
                   " 'data', json(data)) AS body"
                   " FROM webhooks CROSS JOIN deliveries AS due ON due.id = (SELECT id"
                   " FROM deliveries WHERE webhook_id = webhooks.id AND next_ms <= now_ms()"
                   " ORDER BY next_ms, id)",
                   NULL, error);
}

int webhooks_record_attempt(struct db *db, int64_t delivery_id, bool succeeded, const char *outcome,
                            int64_t retry_ms, struct message *error)
{
    const char *state = succeeded ? "delivered" : retry_ms > 0 ? "pending" : "failed";
    return db_run(
        db,
        "UPDATE deliveries SET attempts = attempts + 1, state = ?2, outcome = ?3,"
        " next_ms = iif(?2 = 'pending', now_ms() + ?4, NULL) WHERE id = ?1",
        DB_ARGS(db_integer(delivery_id), db_text(state), db_text(outcome), db_integer(retry_ms)),
        error);
}

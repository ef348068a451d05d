#include "server/store/receipts.h"

enum {
    LIFETIME_MS = 24 * 3600 * 1000,
    USER_SHARE_BYTES = 16 << 20,
    ROW_BYTES = 512,
    /* Each new receipt clears more than it adds, and never so many that it takes long. */
    CLEARED_AT_ONCE = 16,
};

int receipts_match(struct db *db, const struct receipt *receipt, struct message *error)
{
    return (int)db_count(db,
                         "SELECT iif(request_hash = ?, ?, ?) FROM receipts"
                         " WHERE id = ? AND expires_ms > now_ms()",
                         DB_ARGS(db_text(receipt->request_hash),
                                 db_integer(RECEIPT_OF_SAME_REQUEST),
                                 db_integer(RECEIPT_OF_OTHER_REQUEST), db_text(receipt->id)),
                         error);
}

GBytes *receipts_read_answer(struct db *db, const struct receipt *receipt, struct message *error)
{
    return db_get_bytes(db, "SELECT sealed_answer FROM receipts WHERE id = ?",
                        DB_ARGS(db_text(receipt->id)), error);
}

static int make_room(struct db *db, int64_t user_id, int64_t total_bytes, struct message *error)
{
    if (db_run(db, "DELETE FROM receipts WHERE user_id = ? AND total_bytes <= ?",
               DB_ARGS(db_integer(user_id), db_integer(total_bytes - USER_SHARE_BYTES)), error) < 0)
        return -1;
    return db_run(db,
                  "DELETE FROM receipts WHERE rowid IN"
                  " (SELECT rowid FROM receipts WHERE expires_ms <= now_ms() LIMIT ?)",
                  DB_ARGS(db_integer(CLEARED_AT_ONCE)), error);
}

int receipts_put(struct db *db, const struct receipt *receipt, GBytes *sealed_answer,
                 struct message *error)
{
    int64_t earlier_bytes = db_count(db, "SELECT max(total_bytes) FROM receipts WHERE user_id = ?",
                                     DB_ARGS(db_integer(receipt->user_id)), error);
    int64_t total_bytes = earlier_bytes + ROW_BYTES + (int64_t)g_bytes_get_size(sealed_answer);
    if (earlier_bytes < 0 || make_room(db, receipt->user_id, total_bytes, error) < 0)
        return -1;
    return db_run(db, "REPLACE INTO receipts VALUES (?, ?, ?, ?, now_ms() + ?, ?)",
                  DB_ARGS(db_text(receipt->id), db_integer(receipt->user_id),
                          db_text(receipt->request_hash), db_integer(total_bytes),
                          db_integer(LIFETIME_MS), db_bytes(sealed_answer)),
                  error);
}

int receipts_remove(struct db *db, const struct receipt *receipt, struct message *error)
{
    return db_run(db, "DELETE FROM receipts WHERE id = ?", DB_ARGS(db_text(receipt->id)), error);
}

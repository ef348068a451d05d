/* The record that a request was carried out. Each user's newest are kept, for a day. */
#ifndef SERVER_STORE_RECEIPTS_H
#define SERVER_STORE_RECEIPTS_H

#include "server/store/db.h"

struct receipt {
    char *id;
    int64_t user_id;
    char *request_hash;
};

enum receipt_match {
    RECEIPT_ABSENT,
    RECEIPT_OF_SAME_REQUEST,
    RECEIPT_OF_OTHER_REQUEST,
};

/* Returns an enum receipt_match. */
int receipts_match(struct db *db, const struct receipt *receipt, struct message *error);
GBytes *receipts_read_answer(struct db *db, const struct receipt *receipt, struct message *error);
/* Replaces any of the same id. The answer may be empty. It needs a transaction. */
int receipts_put(struct db *db, const struct receipt *receipt, GBytes *sealed_answer,
                 struct message *error);
int receipts_remove(struct db *db, const struct receipt *receipt, struct message *error);

#endif

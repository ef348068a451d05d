#include "server/store/certificates.h"

#include "common/certificate.h"
#include "server/store/secret.h"

#define SELECT_CERTIFICATE                                                                         \
    "SELECT id, state, reason, signed, " DB_TIME_TEXT("ended_ms") " AS ended_at FROM certificates"
#define OF_CANDIDATE " WHERE exam_id = ?1 AND user_id = ?2"
#define CANDIDATE_ARGS(candidate, ...)                                                             \
    DB_ARGS(db_text((candidate).exam_id), db_integer((candidate).user_id), ##__VA_ARGS__)

int certificates_prepare(struct db *db, struct message *error)
{
    g_autofree char *seed = secret_random(CERTIFICATE_KEY_BYTES);
    return db_run(db,
                  "INSERT INTO signing_key SELECT ? WHERE NOT EXISTS (SELECT 1 FROM signing_key)",
                  DB_ARGS(db_text(seed)), error);
}

char *certificates_read_seed(struct db *db, struct message *error)
{
    g_autoptr(cJSON) key = NULL;
    if (db_get(db, &key, "SELECT seed FROM signing_key ORDER BY rowid DESC", NULL, error) < 0)
        return NULL;
    return g_strdup(json_string(key, "seed", ""));
}

cJSON *certificates_list_former_seeds(struct db *db, struct message *error)
{
    return db_select(db, "SELECT seed FROM signing_key ORDER BY rowid DESC LIMIT -1 OFFSET 1", NULL,
                     error);
}

static int sign_all_again(struct db *db, const char *seed, struct message *error)
{
    for (int64_t number = 0;;) {
        g_autoptr(cJSON) next = NULL;
        if (db_get(db, &next,
                   "SELECT number, signed FROM certificates WHERE number > ? ORDER BY number",
                   DB_ARGS(db_integer(number)), error) < 0)
            return -1;
        if (!next)
            return 0;
        number = json_integer(next, "number", 0);
        cJSON *form = json_member(next, "signed");
        if (certificate_sign(form, seed, error) < 0 ||
            db_run(db, "UPDATE certificates SET signed = ? WHERE number = ?",
                   DB_ARGS(db_json(form), db_integer(number)), error) < 0)
            return -1;
    }
}

int certificates_replace_key(struct db *db, struct message *error)
{
    g_autofree char *seed = secret_random(CERTIFICATE_KEY_BYTES);
    g_autoptr(db_transaction) transaction = db_begin(db, error);
    if (!transaction ||
        db_run(db, "INSERT INTO signing_key VALUES (?)", DB_ARGS(db_text(seed)), error) < 0 ||
        sign_all_again(db, seed, error) < 0)
        return -1;
    return db_commit(transaction, error);
}

int certificates_add(struct db *db, struct candidate candidate, const cJSON *signed_form,
                     struct message *error)
{
    return db_run(db,
                  "INSERT INTO certificates (exam_id, user_id, signed, id)"
                  " VALUES (?1, ?2, ?3, ?3 ->> 'id')",
                  CANDIDATE_ARGS(candidate, db_json(signed_form)), error);
}

int certificates_find(struct db *db, const char *id, cJSON **certificate, struct message *error)
{
    return db_get(db, certificate, SELECT_CERTIFICATE " WHERE id = ?", DB_ARGS(db_text(id)), error);
}

int certificates_find_newest(struct db *db, struct candidate candidate, const char *state,
                             cJSON **certificate, struct message *error)
{
    return db_get(db, certificate,
                  SELECT_CERTIFICATE OF_CANDIDATE " AND state = ?3 ORDER BY number DESC",
                  CANDIDATE_ARGS(candidate, db_text(state)), error);
}

int certificates_find_holder(struct db *db, const char *id, cJSON **holder, struct message *error)
{
    return db_get(db, holder, "SELECT exam_id AS exam, user_id FROM certificates WHERE id = ?",
                  DB_ARGS(db_text(id)), error);
}

cJSON *certificates_list(struct db *db, int64_t user_id, struct message *error)
{
    return db_select(db, SELECT_CERTIFICATE " WHERE user_id = ? ORDER BY number DESC",
                     DB_ARGS(db_integer(user_id)), error);
}

int certificates_withdraw_untrue(struct db *db, struct candidate candidate, bool has_passed,
                                 struct message *error)
{
    return db_run(db,
                  "UPDATE certificates SET state = 'withdrawn', ended_ms = now_ms()" OF_CANDIDATE
                  " AND state = 'valid' AND (NOT ?3 OR (signed ->> 'score') + 0.01 <="
                  " (SELECT pass_mark FROM exams WHERE id = ?1) OR EXISTS"
                  " (SELECT 1 FROM json_each(signed, '$.submissions') WHERE NOT EXISTS"
                  " (SELECT 1 FROM attempt_results" OF_CANDIDATE " AND counts"
                  " AND problem = value ->> 'problem' AND upload_hash = value ->> 'source_sha256'"
                  " AND score + 1e-6 >= (value ->> 'score'))))",
                  CANDIDATE_ARGS(candidate, db_integer(has_passed)), error);
}

int certificates_revoke(struct db *db, struct candidate candidate, const char *reason,
                        struct message *error)
{
    return db_run(db,
                  "UPDATE certificates SET state = 'revoked', reason = nullif(?3, ''),"
                  " ended_ms = now_ms()" OF_CANDIDATE " AND state = 'valid'",
                  CANDIDATE_ARGS(candidate, db_text(reason)), error);
}

int certificates_restore(struct db *db, struct candidate candidate, struct message *error)
{
    return db_run(db,
                  "UPDATE certificates SET state = 'valid', reason = NULL,"
                  " ended_ms = NULL" OF_CANDIDATE " AND state = 'revoked'",
                  CANDIDATE_ARGS(candidate), error);
}

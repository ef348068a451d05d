#include "server/store/certificates.h"

#include "common/protocol/certificate.h"
#include "server/store/secret.h"

// clang-format off
#define SELECT_CERTIFICATE                                                                         \
    "SELECT certificates.id, state, reason, signed, " DB_TIME_TEXT("ended_ms") " AS ended_at,"     \
    " iif(" CERTIFICATE_NAMES_HOLDER ", NULL, json_object('learner', coalesce(display_name, name),"\
    " 'student_number', student_number)) AS corrected"                                             \
    " FROM certificates JOIN users ON users.id = user_id"
#define OF_CANDIDATE " WHERE exam_id = ?1 AND user_id = ?2"

/* ?3 tells whether the candidate passes. */
#define IS_TRUE                                                                                    \
    "(?3 AND (signed ->> 'score') + 1e-6 >= (SELECT pass_mark FROM exams WHERE id = ?1)"           \
    " AND NOT EXISTS (SELECT 1 FROM json_each(signed, '$.submissions') WHERE NOT EXISTS"           \
    " (SELECT 1 FROM attempt_results" OF_CANDIDATE " AND counts"                                   \
    " AND problem = value ->> 'problem' AND upload_hash = value ->> 'source_sha256'"               \
    " AND score + 1e-6 >= (value ->> 'score'))))"

static const char WITHDRAW[] =
    "UPDATE certificates SET state = 'withdrawn', ended_ms = now_ms()" OF_CANDIDATE
    " AND state = 'valid' AND NOT " IS_TRUE;

static const char REINSTATE[] =
    "UPDATE certificates SET state = 'valid', ended_ms = NULL" OF_CANDIDATE
    " AND state = 'withdrawn' AND " IS_TRUE;
// clang-format on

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

int certificates_replace_key(struct db *db, struct message *error)
{
    g_autofree char *seed = secret_random(CERTIFICATE_KEY_BYTES);
    return db_run(db, "INSERT INTO signing_key VALUES (?)", DB_ARGS(db_text(seed)), error);
}

int certificates_sign_again(struct db *db, int64_t user_id, struct message *error)
{
    g_autofree char *seed = certificates_read_seed(db, error);
    g_autoptr(cJSON) certificates = seed ? certificates_list(db, user_id, error) : NULL;
    const cJSON *certificate;
    cJSON_ArrayForEach (certificate, certificates) {
        cJSON *form = json_member(certificate, "signed");
        if (certificate_sign(form, seed, error) < 0 ||
            db_run(db, "UPDATE certificates SET signed = ?1 WHERE id = ?1 ->> 'id'",
                   DB_ARGS(db_json(form)), error) < 0)
            return -1;
    }
    return certificates ? 0 : -1;
}

int certificates_add(struct db *db, struct candidate candidate, const cJSON *signed_form,
                     struct message *error)
{
    return db_run(db,
                  "INSERT INTO certificates (exam_id, user_id, signed, id)"
                  " VALUES (?1, ?2, ?3, ?3 ->> 'id')",
                  CANDIDATE_ARGS(candidate, db_json(signed_form)), error);
}

static void finish_reading(cJSON *certificate)
{
    const char *corrected = json_string(certificate, "corrected", NULL);
    if (corrected)
        json_set(certificate, "corrected", cJSON_Parse(corrected));
}

static int read_one(struct db *db, const char *sql, const struct db_value *arguments,
                    cJSON **certificate, struct message *error)
{
    int status = db_get(db, certificate, sql, arguments, error);
    finish_reading(*certificate);
    return status;
}

int certificates_find(struct db *db, const char *id, cJSON **certificate, struct message *error)
{
    return read_one(db, SELECT_CERTIFICATE " WHERE certificates.id = ?", DB_ARGS(db_text(id)),
                    certificate, error);
}

int certificates_find_current(struct db *db, struct candidate candidate, cJSON **certificate,
                              struct message *error)
{
    return read_one(db,
                    SELECT_CERTIFICATE " WHERE certificates.id = " CERTIFICATE_CURRENT("?1", "?2"),
                    CANDIDATE_ARGS(candidate), certificate, error);
}

int64_t certificates_count_revoked(struct db *db, struct candidate candidate, struct message *error)
{
    return db_count(db, "SELECT count(*) FROM certificates" OF_CANDIDATE " AND state = 'revoked'",
                    CANDIDATE_ARGS(candidate), error);
}

int certificates_find_holder(struct db *db, const char *id, cJSON **holder, struct message *error)
{
    return db_get(db, holder, "SELECT exam_id AS exam, user_id FROM certificates WHERE id = ?",
                  DB_ARGS(db_text(id)), error);
}

cJSON *certificates_list(struct db *db, int64_t user_id, struct message *error)
{
    cJSON *certificates =
        db_select(db, SELECT_CERTIFICATE " WHERE user_id = ? ORDER BY number DESC",
                  DB_ARGS(db_integer(user_id)), error);
    cJSON *certificate;
    cJSON_ArrayForEach (certificate, certificates)
        finish_reading(certificate);
    return certificates;
}

cJSON *certificates_list_exams(struct db *db, int64_t user_id, struct message *error)
{
    return db_select(db, "SELECT DISTINCT exam_id AS exam FROM certificates WHERE user_id = ?",
                     DB_ARGS(db_integer(user_id)), error);
}

int certificates_follow_results(struct db *db, struct candidate candidate, bool has_passed,
                                struct message *error)
{
    const struct db_value *arguments = CANDIDATE_ARGS(candidate, db_integer(has_passed));
    return db_run(db, WITHDRAW, arguments, error) < 0 ? -1
                                                      : db_run(db, REINSTATE, arguments, error);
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

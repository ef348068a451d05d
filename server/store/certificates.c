#include "server/store/certificates.h"

#include "server/store/secret.h"

// clang-format off
#define SELECT_CERTIFICATE                                                                         \
    "SELECT certificates.id, state, reason, signed AS form, ended_ms, exam_id, user_id,"           \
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

int certificates_list_seeds(struct db *db, struct text_list *seeds, struct message *error)
{
    return db_list_texts(db, seeds, "SELECT seed FROM signing_key ORDER BY rowid DESC", NULL,
                         error);
}

char *certificates_read_seed(struct db *db, struct message *error)
{
    cleanup_list(text) seeds = {0};
    if (certificates_list_seeds(db, &seeds, error) < 0)
        return NULL;
    return g_strdup(seeds.count > 0 ? seeds.items[0] : "");
}

int certificates_replace_key(struct db *db, struct message *error)
{
    g_autofree char *seed = secret_random(CERTIFICATE_KEY_BYTES);
    return db_run(db, "INSERT INTO signing_key VALUES (?)", DB_ARGS(db_text(seed)), error);
}

int certificates_sign_again(struct db *db, int64_t user_id, struct message *error)
{
    g_autofree char *seed = certificates_read_seed(db, error);
    cleanup_list(certificate) certificates = {0};
    if (!seed || certificates_list(db, user_id, &certificates, error) < 0)
        return -1;
    FOR_EACH (certificate, certificates)
        if (certificate_sign(certificate->form, seed, error) < 0 ||
            db_run(db, "UPDATE certificates SET signed = ? WHERE id = ?",
                   DB_ARGS(db_json(certificate->form), db_text(certificate->id)), error) < 0)
            return -1;
    return 0;
}

int certificates_add(struct db *db, struct candidate candidate, const cJSON *signed_form,
                     struct message *error)
{
    return db_run(db,
                  "INSERT INTO certificates (exam_id, user_id, signed, id)"
                  " VALUES (?1, ?2, ?3, ?3 ->> 'id')",
                  CANDIDATE_ARGS(candidate, db_json(signed_form)), error);
}

int certificates_find(struct db *db, const char *id, struct certificate **certificate,
                      struct message *error)
{
    return db_find(db, certificate, certificate, SELECT_CERTIFICATE " WHERE certificates.id = ?",
                   DB_ARGS(db_text(id)), error);
}

int certificates_find_current(struct db *db, struct candidate candidate,
                              struct certificate **certificate, struct message *error)
{
    return db_find(db, certificate, certificate,
                   SELECT_CERTIFICATE " WHERE certificates.id = " CERTIFICATE_CURRENT("?1", "?2"),
                   CANDIDATE_ARGS(candidate), error);
}

int64_t certificates_count_revoked(struct db *db, struct candidate candidate, struct message *error)
{
    return db_count(db, "SELECT count(*) FROM certificates" OF_CANDIDATE " AND state = 'revoked'",
                    CANDIDATE_ARGS(candidate), error);
}

int certificates_list(struct db *db, int64_t user_id, struct certificate_list *certificates,
                      struct message *error)
{
    return db_list(db, certificate, certificates,
                   SELECT_CERTIFICATE " WHERE user_id = ? ORDER BY number DESC",
                   DB_ARGS(db_integer(user_id)), error);
}

int certificates_list_exams(struct db *db, int64_t user_id, struct text_list *exam_ids,
                            struct message *error)
{
    return db_list_texts(db, exam_ids,
                         "SELECT DISTINCT exam_id FROM certificates WHERE user_id = ?",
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

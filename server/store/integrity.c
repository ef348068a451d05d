#include "server/store/integrity.h"

/* Each is one statement, and so sees one moment of a pool that is serving. */
static const char *const RULES[] = {
    ("SELECT 'database: ' || integrity_check AS fault FROM pragma_integrity_check"
     " WHERE integrity_check != 'ok'"),

    ("SELECT format('database: a row of %s names one of %s that is missing', \"table\", parent)"
     " AS fault FROM pragma_foreign_key_check"),

    ("SELECT format('job %s: its lease or verdict does not fit its state, %s', id, state) AS fault"
     " FROM jobs WHERE (state = 'running') != (id IN (SELECT job_id FROM leases))"
     " OR (state = 'finished') != (verdict IS NOT NULL)"),

    ("SELECT format('ledger: %s has %d us left and %d used, but the entries give %d and %d',"
     " name, balance_us, used_us, left_us, spent_us) AS fault FROM"
     " (SELECT name, balance_us, used_us,"
     " coalesce(sum(amount_us) FILTER (WHERE moves_balance), 0) AS left_us,"
     " coalesce(-sum(amount_us) FILTER (WHERE job_id IS NOT NULL), 0) AS spent_us"
     " FROM users LEFT JOIN ledger ON user_id = users.id GROUP BY users.id)"
     " WHERE balance_us != left_us OR used_us != spent_us"),

    "SELECT format('ledger: %s is overdrawn', name) AS fault FROM users WHERE balance_us < 0",

    ("SELECT format('ledger: entry %d is no charge to the owner of a finished job', ledger.id)"
     " AS fault FROM ledger LEFT JOIN jobs ON jobs.id = job_id WHERE kind = 'charge'"
     " AND (amount_us > 0 OR state IS NOT 'finished' OR jobs.user_id != ledger.user_id)"),

    /* An attempt whose upload was deleted on purpose can still earn a certificate afterwards. */
    ("SELECT format('certificate %s: the upload of job %s is not kept', certificates.id,"
     " value ->> 'job') AS fault FROM certificates, json_each(signed, '$.submissions')"
     " WHERE NOT EXISTS (SELECT 1 FROM jobs WHERE jobs.id = value ->> 'job'"
     " AND upload_hash = value ->> 'source_sha256' AND (NOT upload_removed"
     " OR upload_removed_ms / 1000 <= unixepoch(signed ->> 'issued_at')))"),

    ("SELECT format('space: the sums of %s are not those of their jobs', name) AS fault FROM"
     " (SELECT * FROM counted_job_space EXCEPT SELECT * FROM job_space) JOIN users ON id = user_id"),

    ("SELECT format('workspace %s: its sums are not those of its entries', id) AS fault"
     " FROM workspaces WHERE (entry_count, bytes) !="
     " (SELECT count(*), total(bytes) FROM workspace_entries WHERE workspace_id = id)"),
};

int integrity_list_faults(struct db *db, struct text_list *faults, struct message *error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(RULES); i++)
        if (db_list_texts(db, faults, RULES[i], NULL, error) < 0)
            return -1;
    return 0;
}

int integrity_list_certificates(struct db *db, struct signed_text_list *certificates,
                                struct message *error)
{
    return db_list(db, signed_text, certificates,
                   "SELECT id, CAST(signed AS TEXT) AS text FROM certificates", NULL, error);
}

int integrity_count_contents(struct db *db, struct text_list *lines, struct message *error)
{
    return db_list_texts(db, lines,
                         "SELECT 'users: ' || count(*) FROM users"
                         " UNION ALL SELECT 'jobs: ' || count(*) FROM jobs"
                         " UNION ALL SELECT 'ledger entries: ' || count(*) FROM ledger"
                         " UNION ALL SELECT 'certificates: ' || count(*) FROM certificates"
                         " UNION ALL SELECT 'files: ' || count(DISTINCT hash) FROM kept_blobs",
                         NULL, error);
}

/* A page for each first byte keeps both the memory and each read of the database small. */
int integrity_visit_blobs(struct db *db, blob_visitor *visit, void *context, struct message *error)
{
    for (int first_byte = 0; first_byte <= UINT8_MAX; first_byte++) {
        cleanup_list(kept_blob) blobs = {0};
        if (db_list(db, kept_blob, &blobs,
                    "SELECT hash, purpose FROM kept_blobs WHERE hash BETWEEN"
                    " format('%02x', ?1) AND format('%02xg', ?1) GROUP BY hash",
                    DB_ARGS(db_integer(first_byte)), error) < 0)
            return -1;
        FOR_EACH (blob, blobs)
            if (visit(context, blob, error) < 0)
                return -1;
    }
    return 0;
}

#include "server/store/migrate_files.h"

#include "common/log.h"
#include "server/store/blobs.h"

enum {
    ENTRIES_PER_BATCH = 1024,
};

static int add_content(struct db *db, int64_t row, GPtrArray *batch, const char *data,
                       struct message *error)
{
    g_autoptr(GBytes) content =
        db_get_bytes(db, "SELECT content FROM workspace_entries WHERE rowid = ?",
                     DB_ARGS(db_integer(row)), error);
    blob_writer *writer = content ? blob_batch_add(batch, data, error) : NULL;
    if (!writer)
        return -1;
    return blob_writer_append(writer, g_bytes_get_data(content, NULL) ?: "",
                              g_bytes_get_size(content), error);
}

static int write_contents(struct db *db, const char *data, struct message *error)
{
    for (int64_t last_row = 0;;) {
        cleanup_list(integer) rows = {0};
        int status =
            db_list_integers(db, &rows,
                             "SELECT rowid FROM workspace_entries"
                             " WHERE rowid > ? AND kind != 'folder' ORDER BY rowid LIMIT ?",
                             DB_ARGS(db_integer(last_row), db_integer(ENTRIES_PER_BATCH)), error);
        if (status < 0 || rows.count == 0)
            return status;
        g_autoptr(GPtrArray) batch = blob_batch_new();
        FOR_EACH (row, rows) {
            last_row = row;
            if (add_content(db, last_row, batch, data, error) < 0)
                return -1;
        }
        if (blob_batch_commit(batch, error) < 0)
            return -1;
    }
}

static int measure_blobs(struct db *db, const char *data, struct message *error)
{
    cleanup_list(text) hashes = {0};
    if (db_list_texts(db, &hashes, "SELECT DISTINCT hash FROM kept_blobs WHERE part != 'log'", NULL,
                      error) < 0 ||
        db_script(db, "CREATE TEMP TABLE blob_sizes (hash TEXT PRIMARY KEY, bytes INTEGER)",
                  error) < 0)
        return -1;
    FOR_EACH (hash, hashes) {
        if (db_run(db, "INSERT INTO blob_sizes VALUES (?, ?)",
                   DB_ARGS(db_text(hash), db_integer(blobs_size(data, hash))), error) < 0)
            return -1;
    }
    return 0;
}

int migrate_files_prepare(struct db *db, struct migration_folders folders, struct message *error)
{
    /* Dropping the contents would otherwise write zeros over them, and keep them in memory to undo
     * that. */
    if (db_script(db, "PRAGMA secure_delete = FAST", error) < 0 ||
        write_contents(db, folders.target, error) < 0)
        return -1;
    return measure_blobs(db, folders.source, error);
}

void migrate_files_tidy(struct db *db)
{
    struct message error;
    if (db_script(db, "DROP TABLE blob_sizes", &error) < 0 ||
        db_count(db, "SELECT 1 FROM workspace_entries", NULL, &error) <= 0)
        return;
    /* VACUUM makes a temporary copy of the whole database. */
    if (db_script(db, "PRAGMA temp_store = FILE; VACUUM", &error) < 0)
        log_warning(NULL, "%s", error.en);
    if (db_script(db, "PRAGMA temp_store = MEMORY; PRAGMA wal_checkpoint(TRUNCATE)", &error) < 0)
        log_warning(NULL, "%s", error.en);
}

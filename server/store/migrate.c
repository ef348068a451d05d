#include "server/store/migrate.h"

#include <fcntl.h>

#include "common/cleanup.h"
#include "common/embed.h"

EMBED_TEXT(MIGRATION_001, "server/store/migrations/001_initial.sql");
EMBED_TEXT(MIGRATION_002, "002.sql");

static const char *const MIGRATIONS[] = {MIGRATION_001, MIGRATION_002};

enum {
    NEWEST = G_N_ELEMENTS(MIGRATIONS),
    FILES_VERSION = 2,
    /* Where SQLite's file format has user_version, as a big-endian integer. */
    VERSION_OFFSET = 60,
};

static int refuse_newer(int64_t version, struct message *error)
{
    if (version <= NEWEST)
        return 0;
    return FAIL(error, "The database is version %d, but this npud knows only %d. Upgrade npud.",
                "数据库版本为 %d，而此 npud 只支持到 %d。请升级 npud。", (int)version, NEWEST);
}

int migrate_refuse_newer_file(const char *path, struct message *error)
{
    cleanup_fd int fd = open(path, O_RDONLY | O_CLOEXEC);
    char magic[sizeof "SQLite"] = "";
    uint32_t version;
    if (fd < 0 || pread(fd, magic, sizeof magic - 1, 0) < 0 || !g_str_equal(magic, "SQLite") ||
        pread(fd, &version, sizeof version, VERSION_OFFSET) != sizeof version)
        return 0;
    return refuse_newer(GUINT32_FROM_BE(version), error);
}

static int read_version(struct db *db, struct message *error)
{
    int64_t version = db_count(db, "PRAGMA user_version", NULL, error);
    return version < 0 || refuse_newer(version, error) < 0 ? -1 : (int)version;
}

int migrate_require_newest(struct db *db, struct message *error)
{
    int version = read_version(db, error);
    if (version < 0 || version == NEWEST)
        return MIN(version, 0);
    return FAIL(error, "The database is version %d. Start npud on it once, to bring it to %d.",
                "数据库版本为 %d。请先用它启动一次 npud，以升级到 %d。", version, NEWEST);
}

static int migrate_to(struct db *db, int version, struct message *error)
{
    g_autofree char *record = g_strdup_printf("PRAGMA user_version = %d", version);
    g_autoptr(db_transaction) transaction = db_begin(db, error);
    if (!transaction || db_script(db, MIGRATIONS[version - 1], error) < 0 ||
        db_script(db, record, error) < 0 || db_commit(transaction, error) < 0)
        return -1;
    /* This takes the version from the write-ahead log to the file, where an older npud looks. */
    return db_script(db, "PRAGMA wal_checkpoint(FULL)", error);
}

int migrate_database(struct db *db, struct migration_folders folders, struct message *error)
{
    int version = read_version(db, error);
    if (version < 0)
        return -1;
    while (++version <= NEWEST) {
        bool moves_files = version == FILES_VERSION;
        if ((moves_files && migrate_files_prepare(db, folders, error) < 0) ||
            migrate_to(db, version, error) < 0)
            return -1;
        if (moves_files)
            migrate_files_tidy(db);
    }
    return 0;
}

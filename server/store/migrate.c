#include "server/store/migrate.h"

#include "server/embed.h"

EMBED_TEXT(MIGRATION_001, "server/store/migrations/001_initial.sql");

static const char *const MIGRATIONS[] = {MIGRATION_001};

static int migrate_to(struct db *db, int version, struct message *error)
{
    g_autofree char *record = g_strdup_printf("PRAGMA user_version = %d", version);
    g_autoptr(db_transaction) transaction = db_begin(db, error);
    if (!transaction || db_script(db, MIGRATIONS[version - 1], error) < 0 ||
        db_script(db, record, error) < 0)
        return -1;
    return db_commit(transaction, error);
}

int migrate_database(struct db *db, struct message *error)
{
    const int newest = G_N_ELEMENTS(MIGRATIONS);
    int version = (int)db_count(db, "PRAGMA user_version", NULL, error);
    if (version < 0)
        return -1;
    if (version > newest)
        return FAIL(error, "The database is version %d, but this npud knows only %d. Upgrade npud.",
                    "数据库版本为 %d，而此 npud 只支持到 %d。请升级 npud。", version, newest);
    while (version < newest)
        if (migrate_to(db, ++version, error) < 0)
            return -1;
    return 0;
}

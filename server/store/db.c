#include "server/store/db.h"

#include <fcntl.h>
#include <sqlite3.h>

#include "common/cleanup.h"

enum {
    BUSY_TIMEOUT_MS = 2000,
};

struct db {
    sqlite3 *connection;
    GHashTable *statements; /* By their SQL. */
    int transaction_depth;
};

struct db_transaction {
    struct db *db;
    bool is_nested;
    bool is_committed;
};

typedef struct {
    sqlite3_stmt *handle;
    const struct record_type *type; /* The one that `fields` belong to. */
    int column_count;
    const struct field *fields[]; /* One for each column. */
} statement;

static void statement_free(void *data)
{
    g_autofree statement *cached = data;
    sqlite3_finalize(cached->handle);
}

/* Statements are cached, and only on loan to their users. */
static void statement_return(statement *borrowed)
{
    sqlite3_reset(borrowed->handle);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(statement, statement_return)

static int fail(struct db *db, const char *sql, struct message *error)
{
    return FAIL_INTERNAL(error, "database: %s, in: %s", sqlite3_errmsg(db->connection), sql);
}

static void now_ms(sqlite3_context *context, int count G_GNUC_UNUSED,
                   sqlite3_value **values G_GNUC_UNUSED)
{
    sqlite3_result_int64(context, g_get_real_time() / 1000);
}

static struct db *connect_to_file(const char *path, int mode, const char *settings,
                                  struct message *error)
{
    /* Counting memory takes a lock at each allocation. Only the first call has an effect. */
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    g_autoptr(db_connection) db = g_new0(struct db, 1);
    db->statements = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, statement_free);
    if (sqlite3_open_v2(path, &db->connection, mode | SQLITE_OPEN_NOMUTEX, NULL) != SQLITE_OK ||
        sqlite3_busy_timeout(db->connection, BUSY_TIMEOUT_MS) != SQLITE_OK ||
        sqlite3_create_function(db->connection, "now_ms", 0, SQLITE_UTF8, NULL, now_ms, NULL,
                                NULL) != SQLITE_OK) {
        fail(db, path, error);
        return NULL;
    }
    return db_script(db, settings, error) < 0 ? NULL : g_steal_pointer(&db);
}

struct db *db_open(const char *path, struct message *error)
{
    /* SQLite would let everyone read a file that it creates. Its journal copies this mode. */
    cleanup_fd int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (fd < 0) {
        message_set_errno(error, "cannot open %s", path);
        return NULL;
    }
    /* Closing any descriptor of the file later would drop SQLite's locks. */
    fd_clear(&fd);
    return connect_to_file(path, SQLITE_OPEN_READWRITE,
                           "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                           "PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY",
                           error);
}

struct db *db_open_to_read(const char *path, struct message *error)
{
    return connect_to_file(path, SQLITE_OPEN_READONLY, "PRAGMA temp_store = MEMORY", error);
}

int db_hold_moment(struct db *db, struct message *error)
{
    return db_script(db, "BEGIN", error);
}

int db_write_snapshot(struct db *db, const char *path, struct message *error)
{
    return db_run(db, "VACUUM INTO ?", DB_ARGS(db_text(path)), error);
}

int db_drop_log(struct db *db, struct message *error)
{
    return db_script(db, "PRAGMA journal_mode = DELETE", error);
}

void db_close(struct db *db)
{
    g_hash_table_unref(db->statements);
    sqlite3_close(db->connection);
    g_free(db);
}

static int bind_value(sqlite3_stmt *query, int position, const struct db_value *value)
{
    switch (value->type) {
    case DB_INTEGER:
        return sqlite3_bind_int64(query, position, value->integer);
    case DB_REAL:
        return sqlite3_bind_double(query, position, value->real);
    case DB_TEXT:
        return sqlite3_bind_text(query, position, value->text, -1, SQLITE_TRANSIENT);
    case DB_JSON:
        return sqlite3_bind_text(query, position, json_print(value->json), -1, g_free);
    case DB_RECORD:
        return sqlite3_bind_text(
            query, position, value->record ? record_print(value->record_type, value->record) : NULL,
            -1, g_free);
    case DB_BYTES:
        return sqlite3_bind_blob64(query, position, g_bytes_get_data(value->bytes, NULL) ?: "",
                                   g_bytes_get_size(value->bytes), SQLITE_STATIC);
    default:
        return SQLITE_MISUSE;
    }
}

static statement *compile(struct db *db, const char *sql, struct message *error)
{
    sqlite3_stmt *query;
    if (sqlite3_prepare_v3(db->connection, sql, -1, SQLITE_PREPARE_PERSISTENT, &query, NULL) !=
        SQLITE_OK) {
        fail(db, sql, error);
        return NULL;
    }
    int count = sqlite3_column_count(query);
    statement *compiled = g_malloc(sizeof *compiled + count * sizeof(const struct field *));
    compiled->handle = query;
    compiled->type = NULL;
    compiled->column_count = count;
    g_hash_table_insert(db->statements, g_strdup(sql), compiled);
    return compiled;
}

static statement *prepare(struct db *db, const char *sql, const struct db_value *arguments,
                          struct message *error)
{
    /* A full disk can make SQLite end a transaction. What follows must not take effect alone. */
    if (db->transaction_depth > 0 && sqlite3_get_autocommit(db->connection)) {
        message_set_english(error, "database: the transaction was rolled back before: %s", sql);
        return NULL;
    }
    statement *cached = g_hash_table_lookup(db->statements, sql) ?: compile(db, sql, error);
    if (!cached)
        return NULL;
    sqlite3_stmt *query = cached->handle;
    int count = 0;
    bool bound = true;
    for (; arguments && arguments[count].type != DB_END; count++)
        bound = bound && bind_value(query, count + 1, &arguments[count]) == SQLITE_OK;
    if (!bound || count != sqlite3_bind_parameter_count(query)) {
        message_set_english(error, "database: the arguments do not fit: %s", sql);
        return NULL;
    }
    return cached;
}

/* Returns 1 for a row and 0 at the end. */
static int step(struct db *db, statement *prepared, struct message *error)
{
    int status = sqlite3_step(prepared->handle);
    if (status != SQLITE_ROW && status != SQLITE_DONE)
        return fail(db, sqlite3_sql(prepared->handle), error);
    return status == SQLITE_ROW;
}

static int match_columns(statement *prepared, const struct record_type *type, struct message *error)
{
    if (g_steal_pointer(&prepared->type) != type) {
        for (int i = 0; i < prepared->column_count; i++) {
            const char *name = sqlite3_column_name(prepared->handle, i);
            const struct field *field = record_fields(type);
            while (field->name && !g_str_equal(field->name, name))
                field++;
            if (!field->name)
                return FAIL_INTERNAL(error, "database: a %s has no member %s, in: %s", type->name,
                                     name, sqlite3_sql(prepared->handle));
            prepared->fields[i] = field;
        }
    }
    prepared->type = type;
    return 0;
}

static void read_member(const struct field *field, void *record, sqlite3_value *value)
{
    int type = sqlite3_value_type(value);
    cJSON scalar = {.type = cJSON_NULL};
    if (type == SQLITE_TEXT)
        scalar = (cJSON){.type = cJSON_String, .valuestring = (char *)sqlite3_value_text(value)};
    else if (type != SQLITE_NULL)
        scalar = (cJSON){.type = cJSON_Number, .valuedouble = sqlite3_value_double(value)};
    bool holds_json =
        field->form == FORM_LIST || field->kind == FIELD_RECORD || field->kind == FIELD_JSON;
    g_autoptr(cJSON) parsed = holds_json ? cJSON_Parse(scalar.valuestring) : NULL;
    field_from_json(field, record, parsed ?: &scalar);
}

static void *read_record(const statement *prepared)
{
    void *record = record_new(prepared->type);
    for (int i = 0; i < prepared->column_count; i++)
        read_member(prepared->fields[i], record, sqlite3_column_value(prepared->handle, i));
    return record;
}

int db_find_record(struct db *db, const struct record_type *type, void **found, const char *sql,
                   const struct db_value *arguments, struct message *error)
{
    g_autoptr(statement) query = prepare(db, sql, arguments, error);
    int status = query && match_columns(query, type, error) == 0 ? step(db, query, error) : -1;
    *found = status > 0 ? read_record(query) : NULL;
    return status < 0 ? -1 : 0;
}

int db_list_records(struct db *db, const struct record_type *type, struct record_list *list,
                    const char *sql, const struct db_value *arguments, struct message *error)
{
    g_autoptr(statement) query = prepare(db, sql, arguments, error);
    int status = query && match_columns(query, type, error) == 0 ? step(db, query, error) : -1;
    for (; status > 0; status = step(db, query, error))
        LIST_ADD(*list, read_record(query));
    return status;
}

int db_list_texts(struct db *db, struct text_list *list, const char *sql,
                  const struct db_value *arguments, struct message *error)
{
    g_autoptr(statement) query = prepare(db, sql, arguments, error);
    int status = query ? step(db, query, error) : -1;
    for (; status > 0; status = step(db, query, error))
        text_list_add(list, (const char *)sqlite3_column_text(query->handle, 0));
    return status;
}

int db_list_integers(struct db *db, struct integer_list *list, const char *sql,
                     const struct db_value *arguments, struct message *error)
{
    g_autoptr(statement) query = prepare(db, sql, arguments, error);
    int status = query ? step(db, query, error) : -1;
    for (; status > 0; status = step(db, query, error))
        LIST_ADD(*list, sqlite3_column_int64(query->handle, 0));
    return status;
}

int db_script(struct db *db, const char *sql, struct message *error)
{
    if (sqlite3_exec(db->connection, sql, NULL, NULL, NULL) != SQLITE_OK)
        return fail(db, sql, error);
    return 0;
}

int db_run(struct db *db, const char *sql, const struct db_value *arguments, struct message *error)
{
    g_autoptr(statement) query = prepare(db, sql, arguments, error);
    if (!query || step(db, query, error) < 0)
        return -1;
    return sqlite3_changes(db->connection);
}

int64_t db_count(struct db *db, const char *sql, const struct db_value *arguments,
                 struct message *error)
{
    g_autoptr(statement) query = prepare(db, sql, arguments, error);
    int status = query ? step(db, query, error) : -1;
    return status > 0 ? sqlite3_column_int64(query->handle, 0) : status;
}

GBytes *db_get_bytes(struct db *db, const char *sql, const struct db_value *arguments,
                     struct message *error)
{
    g_autoptr(statement) query = prepare(db, sql, arguments, error);
    if (!query || step(db, query, error) < 0)
        return NULL;
    const void *bytes = sqlite3_column_blob(query->handle, 0);
    return g_bytes_new(bytes, sqlite3_column_bytes(query->handle, 0));
}

int64_t db_count_changes(const struct db *db)
{
    return sqlite3_total_changes64(db->connection);
}

db_transaction *db_begin(struct db *db, struct message *error)
{
    bool is_nested = db->transaction_depth > 0;
    if (db_run(db, is_nested ? "SAVEPOINT nested" : "BEGIN IMMEDIATE", NULL, error) < 0)
        return NULL;
    db->transaction_depth++;
    return g_memdup2(&(db_transaction){db, is_nested, false}, sizeof(db_transaction));
}

int db_commit(db_transaction *transaction, struct message *error)
{
    struct db *db = transaction->db;
    if (db_run(db, transaction->is_nested ? "RELEASE nested" : "COMMIT", NULL, error) < 0)
        return -1;
    transaction->is_committed = true;
    db->transaction_depth--;
    return 0;
}

void db_roll_back(db_transaction *transaction)
{
    struct db *db = transaction->db;
    if (!transaction->is_committed) {
        const char *sql =
            transaction->is_nested ? "ROLLBACK TO nested; RELEASE nested" : "ROLLBACK";
        sqlite3_exec(db->connection, sql, NULL, NULL, NULL);
        db->transaction_depth--;
    }
    g_free(transaction);
}

/*
 * SQLite with cached statements, typed arguments and rows as records.
 *
 *     db_find(db, invite, &invite, "SELECT code FROM invites WHERE id = ?",
 *             DB_ARGS(db_integer(id)), error)
 *
 * SQL can call now_ms(). A connection belongs to one thread.
 */
#ifndef SERVER_STORE_DB_H
#define SERVER_STORE_DB_H

#include "common/record/codec.h"

struct db;

struct db_value {
    enum {
        DB_END,
        DB_INTEGER,
        DB_REAL,
        DB_TEXT,
        DB_JSON,
        DB_RECORD,
        DB_BYTES,
    } type;
    union {
        int64_t integer;
        double real;
        const char *text;
        const cJSON *json;
        const void *record;
        GBytes *bytes;
    };
    const struct record_type *record_type;
};

/* A NULL text or document is SQL's NULL. A statement without arguments takes NULL for the list. */
#define DB_ARGS(...) ((const struct db_value[]){__VA_ARGS__, {.type = DB_END}})
#define db_integer(value) ((struct db_value){DB_INTEGER, .integer = (value)})
#define db_real(value) ((struct db_value){DB_REAL, .real = (value)})
#define db_text(value) ((struct db_value){DB_TEXT, .text = (value)})
#define db_json(value) ((struct db_value){DB_JSON, .json = (value)})
/* Stores the record as JSON. */
#define db_record(name, value)                                                                     \
    ((struct db_value){DB_RECORD, .record = (const struct name *){value},                          \
                       .record_type = name##_type()})
#define db_bytes(value) ((struct db_value){DB_BYTES, .bytes = (value)})

/* Opens or creates the file. Each commit is on disk when it returns. */
struct db *db_open(const char *path, struct message *error);
/* Another process may be writing it. */
struct db *db_open_to_read(const char *path, struct message *error);
void db_close(struct db *db);
typedef struct db db_connection;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(db_connection, db_close)

/* From now on, the connection reads the database as it is at its next query. */
int db_hold_moment(struct db *db, struct message *error);
/* Writes one moment of the database to a new file. It holds up no writer. */
int db_write_snapshot(struct db *db, const char *path, struct message *error);
/* Without a write-ahead log, the file can be read where nothing may be written. */
int db_drop_log(struct db *db, struct message *error);

/* Runs statements that have no arguments. */
int db_script(struct db *db, const char *sql, struct message *error);
/* Returns the number of rows changed. */
int db_run(struct db *db, const char *sql, const struct db_value *arguments, struct message *error);
/*
 * These read rows as records of the named type. Each column goes to the member of its name, and
 * one that has none is an error. A column for a list or a record holds JSON. `db_find` gives the
 * first row, or NULL if there is none, and `db_list` adds all rows to a list.
 */
#define db_find(db, name, found, ...)                                                              \
    db_find_record(db, name##_type(), (void **)(struct name **){found}, __VA_ARGS__)
#define db_list(db, name, list, ...)                                                               \
    db_list_records(db, name##_type(), (struct record_list *)(struct name##_list *){list},         \
                    __VA_ARGS__)
int db_find_record(struct db *db, const struct record_type *type, void **found, const char *sql,
                   const struct db_value *arguments, struct message *error);
int db_list_records(struct db *db, const struct record_type *type, struct record_list *list,
                    const char *sql, const struct db_value *arguments, struct message *error);
/* These add the first column of all rows to a list. */
int db_list_integers(struct db *db, struct integer_list *list, const char *sql,
                     const struct db_value *arguments, struct message *error);
int db_list_texts(struct db *db, struct text_list *list, const char *sql,
                  const struct db_value *arguments, struct message *error);
/* Returns the one value, never negative, that the query gives. No row counts as 0. */
int64_t db_count(struct db *db, const char *sql, const struct db_value *arguments,
                 struct message *error);
/* Returns the one blob that the query gives. No row counts as empty. */
GBytes *db_get_bytes(struct db *db, const char *sql, const struct db_value *arguments,
                     struct message *error);

/* Counts the rows that the connection has changed, even if they were rolled back. */
int64_t db_count_changes(const struct db *db);

/*
 * Declared with g_autoptr, a transaction that was not committed rolls back when its scope ends. One
 * that begins inside another commits into that one.
 */
typedef struct db_transaction db_transaction;
db_transaction *db_begin(struct db *db, struct message *error);
int db_commit(db_transaction *transaction, struct message *error);
void db_roll_back(db_transaction *transaction);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(db_transaction, db_roll_back)

#endif

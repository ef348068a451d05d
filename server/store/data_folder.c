#include "server/store/data_folder.h"

#include <fcntl.h>
#include <sys/file.h>

#include "common/cleanup.h"
#include "server/store/blobs.h"
#include "server/store/certificates.h"
#include "server/store/logs.h"
#include "server/store/migrate.h"
#include "server/store/tokens.h"

static int refuse_unusable(const char *data, struct message *error)
{
    g_autofree char *partial = g_build_filename(data, DATA_FOLDER_PARTIAL_DATABASE, NULL);
    g_autofree char *path = g_build_filename(data, DATA_FOLDER_DATABASE, NULL);
    if (g_file_test(partial, G_FILE_TEST_EXISTS))
        return FAIL(error,
                    "%s is a backup or a restore that did not finish. Remove it, and repeat that.",
                    "%s 是未完成的备份或恢复。请删除后重新操作。", data);
    return migrate_refuse_newer_file(path, error);
}

int data_folder_lock(const char *data, struct message *error)
{
    if (refuse_unusable(data, error) < 0)
        return -1;
    g_autofree char *parent = g_path_get_dirname(data);
    if (g_mkdir_with_parents(parent, 0777) < 0 || g_mkdir_with_parents(data, 0700) < 0)
        return FAIL_ERRNO(error, "cannot make %s", data);
    g_autofree char *path = g_build_filename(data, DATA_FOLDER_LOCK, NULL);
    cleanup_fd int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (fd >= 0 && flock(fd, LOCK_EX | LOCK_NB) == 0)
        return fd_steal(&fd);
    if (errno == EWOULDBLOCK)
        return FAIL(error, "Another npud is using %s.", "另一个 npud 正在使用 %s。", data);
    return FAIL_ERRNO(error, "cannot lock %s", path);
}

struct db *data_folder_open(const char *data, struct message *error)
{
    if (blobs_prepare(data, error) < 0 || logs_prepare(data, error) < 0)
        return NULL;
    g_autofree char *path = g_build_filename(data, DATA_FOLDER_DATABASE, NULL);
    struct db *db = db_open(path, error);
    if (db && (migrate_database(db, (struct migration_folders){data, data}, error) < 0 ||
               certificates_prepare(db, error) < 0 || logs_remove_finished(data, db, error) < 0))
        g_clear_pointer(&db, db_close);
    return db;
}

struct db *data_folder_open_to_read(const char *data, struct message *error)
{
    if (refuse_unusable(data, error) < 0)
        return NULL;
    g_autofree char *path = g_build_filename(data, DATA_FOLDER_DATABASE, NULL);
    if (access(path, R_OK) == 0)
        return db_open_to_read(path, error);
    message_set_errno(error, "cannot read a pool from %s", path);
    return NULL;
}

char *data_folder_token_path(const char *data, const char *name)
{
    return g_strdup_printf("%s/%s.token", data, name);
}

static int replace_token(struct db *db, int64_t id, const char *path, struct message *error)
{
    g_autofree char *file_name = g_path_get_basename(path);
    if (tokens_revoke_all(db, id, TOKEN_ANY, 0, error) < 0)
        return -1;
    cleanup_record(new_token) token =
        tokens_issue(db, id, (struct token_terms){.kind = TOKEN_MADE, .name = file_name}, error);
    if (!token)
        return -1;
    g_autofree char *line = g_strconcat(token->secret, "\n", NULL);
    g_autoptr(GError) cause = NULL;
    if (!g_file_set_contents_full(path, line, -1,
                                  G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                  0600, &cause))
        return FAIL_INTERNAL(error, "%s", cause->message);
    return 0;
}

int64_t data_folder_provide_account(const char *data, struct db *db, const char *name,
                                    enum role role, struct message *error)
{
    int64_t id = users_find(db, name, error);
    if (id == 0)
        id = users_add(db, name, role, true, error);
    if (id < 0)
        return -1;
    g_autofree char *path = data_folder_token_path(data, name);
    g_autofree char *token = NULL;
    struct user holder = {0};
    if (g_file_get_contents(path, &token, NULL, NULL) &&
        tokens_identify(db, g_strstrip(token), TOKEN_BEARER, &holder, error) < 0)
        return -1;
    return holder.id == id || replace_token(db, id, path, error) == 0 ? id : -1;
}

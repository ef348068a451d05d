#include "server/upkeep/backup.h"

#include <gio/gio.h>
#include <sys/stat.h>

#include "common/cleanup.h"
#include "server/store/blobs.h"
#include "server/store/data_folder.h"
#include "server/store/integrity.h"
#include "server/store/jobs.h"
#include "server/store/migrate.h"
#include "server/upkeep/check.h"

struct copy {
    const char *from, *to;
};

static int require_empty(const char *path, struct message *error)
{
    static const char *const HARMLESS[] = {"lost+found", DATA_FOLDER_LOCK, NULL};
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));)
        if (!g_strv_contains(HARMLESS, name))
            return FAIL(error, "%s is not empty. Name a new folder, or move this one aside.",
                        "%s 不是空文件夹。请指定新的文件夹，或先将其移走。", path);
    return 0;
}

/* A file that is missing is left for the check to name, so that the rest is still saved. */
static int copy_file(const char *from, const char *to, struct message *error)
{
    g_autofree char *folder = g_path_get_dirname(to);
    if (g_mkdir_with_parents(folder, 0700) < 0)
        return FAIL_ERRNO(error, "cannot make %s", folder);
    g_autoptr(GFile) source = g_file_new_for_path(from);
    g_autoptr(GFile) target = g_file_new_for_path(to);
    g_autoptr(GError) cause = NULL;
    if (g_file_copy(source, target, G_FILE_COPY_TARGET_DEFAULT_PERMS, NULL, NULL, NULL, &cause) ||
        g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
        return 0;
    return FAIL_INTERNAL(error, "cannot copy %s: %s", from, cause->message);
}

static int copy_blob(void *context, const struct kept_blob *blob, struct message *error)
{
    const struct copy *copy = context;
    g_autofree char *from = blobs_path(copy->from, blob->hash);
    g_autofree char *to = blobs_path(copy->to, blob->hash);
    /* Bringing an old database up to date writes some. */
    return g_file_test(to, G_FILE_TEST_EXISTS) ? 0 : copy_file(from, to, error);
}

static int copy_tokens(const struct copy *copy, struct message *error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(GDir) folder = g_dir_open(copy->from, 0, &cause);
    if (!folder)
        return FAIL_INTERNAL(error, "%s", cause->message);
    for (const char *name = g_dir_read_name(folder); name; name = g_dir_read_name(folder)) {
        g_autofree char *from = g_build_filename(copy->from, name, NULL);
        g_autofree char *to = g_build_filename(copy->to, name, NULL);
        if (g_str_has_suffix(name, ".token") && copy_file(from, to, error) < 0)
            return -1;
    }
    return 0;
}

/* The snapshot says which files belong, and none of them is removed while they are held. */
static int copy_contents(struct copy *copy, struct db *source, const char *snapshot_path,
                         struct message *error)
{
    cleanup_fd int hold = blobs_hold(copy->from, error);
    if (hold < 0 || db_write_snapshot(source, snapshot_path, error) < 0)
        return -1;
    g_autoptr(db_connection) snapshot = db_open(snapshot_path, error);
    if (!snapshot || blobs_prepare(copy->to, error) < 0 ||
        migrate_database(snapshot, (struct migration_folders){copy->from, copy->to}, error) < 0 ||
        jobs_requeue_running(snapshot, error) < 0 ||
        integrity_visit_blobs(snapshot, copy_blob, copy, error) < 0 || copy_tokens(copy, error) < 0)
        return -1;
    return db_drop_log(snapshot, error);
}

int backup_copy_pool(const char *from, const char *to, struct message *error)
{
    umask(077);
    g_autoptr(db_connection) source = data_folder_open_to_read(from, error);
    if (!source || require_empty(to, error) < 0)
        return -1;
    cleanup_fd int lock = data_folder_lock(to, error);
    g_autofree char *partial = g_build_filename(to, DATA_FOLDER_PARTIAL_DATABASE, NULL);
    g_autofree char *complete = g_build_filename(to, DATA_FOLDER_DATABASE, NULL);
    if (lock < 0 || copy_contents(&(struct copy){from, to}, source, partial, error) < 0)
        return -1;
    /* The database gets its name last, so a copy that was cut short never passes for a pool. */
    if (syncfs(lock) < 0 || rename(partial, complete) < 0 || syncfs(lock) < 0)
        return FAIL_ERRNO(error, "cannot finish %s", complete);
    return check_data_folder(to, error);
}

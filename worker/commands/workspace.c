#include "worker/commands/workspace.h"

#include <fts.h>
#include <limits.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/cleanup.h"
#include "common/protocol/workspace.h"
#include "worker/programs/unpack/exchange.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FTS, fts_close)

/* Folders of the scratch folder, and their names in the workspace's state. */
static const char *const STATE_FOLDERS[][2] = {{"vendors/0", "vendors"}, {"home", "home"}};

/* A file, a link or an empty folder. */
struct entry {
    char *path;   /* In the workspace. */
    char *source; /* In the scratch folder. */
    struct stat status;
    int order;
};

struct listing {
    GPtrArray *entries;
    bool has_gaps; /* Something could not be read, so what is not listed may still be there. */
};

static void entry_free(void *data)
{
    g_autofree struct entry *entry = data;
    g_free(entry->path);
    g_free(entry->source);
}

bool workspace_is_in_use(const struct job *job)
{
    enum job_kind kind = job->request->options.kind;
    return job->request->workspace && !job_kind_is(kind, KIND_IS_GRADED) && kind != JOB_IMPORT;
}

static bool is_entry(const FTSENT *node)
{
    bool is_empty_folder = node->fts_info == FTS_DP && node->fts_number == 0;
    return node->fts_level > 0 &&
           (node->fts_info == FTS_F || node->fts_info == FTS_SL || is_empty_folder);
}

/* No sandbox runs meanwhile, and the walk follows no link. */
static void list_folder(struct job *job, const char *folder, const char *prefix,
                        struct listing *listing)
{
    char *roots[] = {(char *)scratch_path(job->scratch, folder), NULL};
    g_autoptr(FTS) walk = fts_open(roots, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    listing->has_gaps |= !walk;
    for (FTSENT *node = walk ? fts_read(walk) : NULL; node; node = fts_read(walk)) {
        const char *below = node->fts_path + strlen(roots[0]);
        node->fts_parent->fts_number++;
        listing->has_gaps |= node->fts_errno != 0;
        if (strlen(below) > WORKSPACE_PATH_LIMIT_BYTES || g_str_equal(below, "/" WORKSPACE_STATE)) {
            fts_set(walk, node, FTS_SKIP);
        } else if (is_entry(node)) {
            struct entry *entry = g_new0(struct entry, 1);
            entry->path = g_build_filename(prefix, below + 1, NULL);
            entry->source = g_strconcat(folder, below, NULL);
            entry->status = *node->fts_statp;
            g_ptr_array_add(listing->entries, entry);
        }
    }
}

static char *state_path(const struct job *job, const char *top, const char *name)
{
    return g_build_filename(top, backend_kind_name(job->backend->kind), name, NULL);
}

static struct listing list_workspace(struct job *job)
{
    struct listing listing = {.entries = g_ptr_array_new_with_free_func(entry_free)};
    list_folder(job, "project", "", &listing);
    for (size_t i = 0; i < G_N_ELEMENTS(STATE_FOLDERS); i++) {
        g_autofree char *prefix = state_path(job, WORKSPACE_STATE, STATE_FOLDERS[i][1]);
        list_folder(job, STATE_FOLDERS[i][0], prefix, &listing);
    }
    return listing;
}

static char *state_of(const struct stat *status)
{
    return g_strdup_printf("%o %ju %jd %jd.%ld", status->st_mode, (uintmax_t)status->st_ino,
                           (intmax_t)status->st_size, (intmax_t)status->st_mtim.tv_sec,
                           status->st_mtim.tv_nsec);
}

static int place_state(struct job *job, struct message *error)
{
    if (scratch_make_folder(job->scratch, "vendors", error) < 0)
        return -1;
    for (size_t i = 0; i < G_N_ELEMENTS(STATE_FOLDERS); i++) {
        g_autofree char *kept = state_path(job, "unpack/" UNPACK_STATE, STATE_FOLDERS[i][1]);
        if (scratch_make_folder(job->scratch, kept, error) < 0 ||
            scratch_move_folder(job->scratch, kept, STATE_FOLDERS[i][0], error) < 0)
            return -1;
    }
    return 0;
}

/* All of an import is new to its workspace. */
GHashTable *workspace_open(struct job *job, struct message *error)
{
    if (place_state(job, error) < 0)
        return NULL;
    GHashTable *stock = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GPtrArray) entries = list_workspace(job).entries;
    for (unsigned i = 0; workspace_is_in_use(job) && i < entries->len; i++) {
        const struct entry *entry = entries->pdata[i];
        g_hash_table_insert(stock, g_strdup(entry->path), state_of(&entry->status));
    }
    return stock;
}

/* Takes all that is still there out of the stock. */
static GPtrArray *find_written(const GPtrArray *entries, GHashTable *stock)
{
    GPtrArray *written = g_ptr_array_new();
    for (unsigned i = 0; i < entries->len; i++) {
        struct entry *entry = entries->pdata[i];
        g_autofree char *state = state_of(&entry->status);
        if (g_strcmp0(state, g_hash_table_lookup(stock, entry->path)) != 0)
            g_ptr_array_add(written, entry);
        g_hash_table_remove(stock, entry->path);
    }
    return written;
}

static int compare_times(const void *first, const void *second)
{
    const struct timespec *left = &(*(struct entry *const *)first)->status.st_mtim;
    const struct timespec *right = &(*(struct entry *const *)second)->status.st_mtim;
    if (left->tv_sec != right->tv_sec)
        return left->tv_sec < right->tv_sec ? -1 : 1;
    return (left->tv_nsec > right->tv_nsec) - (left->tv_nsec < right->tv_nsec);
}

static off_t size_of(const struct entry *entry)
{
    return S_ISDIR(entry->status.st_mode) ? 0 : entry->status.st_size;
}

static int compare_sizes(const void *first, const void *second)
{
    off_t left = size_of(*(struct entry *const *)first);
    off_t right = size_of(*(struct entry *const *)second);
    return (left > right) - (left < right);
}

/* The smallest files are kept, so that one large dump does not crowd out the rest. */
static void apply_limits(struct job *job, GPtrArray *written)
{
    g_ptr_array_sort(written, compare_sizes);
    off_t room = WORKSPACE_LIMIT_BYTES;
    unsigned kept = 0;
    for (; kept < MIN(written->len, WORKSPACE_ENTRY_LIMIT); kept++) {
        room -= size_of(written->pdata[kept]);
        if (room < 0)
            break;
    }
    if (kept == written->len)
        return;
    const struct entry *largest = written->pdata[written->len - 1];
    struct message note;
    MESSAGE_SET(&note, "A workspace holds up to %d files and %d MiB. Left out: %u, such as %.300s.",
                "每个工作区最多 %d 个文件、%d MiB。有 %u 个未保留，例如 %.300s。",
                WORKSPACE_ENTRY_LIMIT, WORKSPACE_LIMIT_MIB, written->len - kept, largest->path);
    job_add_note(job, &note);
    g_ptr_array_set_size(written, (int)kept);
}

/* Entries of one time get one number. They end up smallest first again. */
static void number_by_time(GPtrArray *written)
{
    g_ptr_array_sort(written, compare_times);
    int order = 0;
    for (unsigned i = 0; i < written->len; i++) {
        order += i > 0 && compare_times(&written->pdata[i - 1], &written->pdata[i]) != 0;
        ((struct entry *)written->pdata[i])->order = order;
    }
    g_ptr_array_sort(written, compare_sizes);
}

static GBytes *read_content(struct job *job, const struct entry *entry, struct message *error)
{
    if (S_ISREG(entry->status.st_mode))
        return scratch_read(job->scratch, entry->source, WORKSPACE_LIMIT_BYTES, error);
    char target[PATH_MAX];
    ssize_t length = 0;
    if (S_ISLNK(entry->status.st_mode))
        length = readlink(scratch_path(job->scratch, entry->source), target, sizeof target);
    if (length < 0)
        message_set_errno(error, "cannot read the link %s", entry->path);
    return length < 0 ? NULL : g_bytes_new(target, length);
}

static enum entry_kind kind_of(mode_t mode)
{
    if (S_ISREG(mode))
        return mode & S_IXUSR ? ENTRY_PROGRAM : ENTRY_FILE;
    return S_ISLNK(mode) ? ENTRY_LINK : ENTRY_FOLDER;
}

static int add_written(struct job *job, struct workspace_change_list *changes, GByteArray *contents,
                       const struct entry *entry, struct message *error)
{
    g_autoptr(GBytes) content = read_content(job, entry, error);
    if (!content)
        return -1;
    size_t size = g_bytes_get_size(content);
    g_byte_array_append(contents, g_bytes_get_data(content, NULL), size);
    const struct workspace_change change = {entry->path, kind_of(entry->status.st_mode),
                                            (int64_t)size, .order = entry->order};
    LIST_ADD(*changes, workspace_change_copy(&change));
    return 0;
}

static int hand_over(struct job *job, struct workspace_change_list changes,
                     const GByteArray *contents, struct message *error)
{
    g_autoptr(cJSON) json = record_list_to_json(workspace_change_type(), ANY_LIST(changes));
    g_autofree char *list = json_print(json);
    g_autoptr(FILE) file = fdopen(memfd_create("changes", MFD_CLOEXEC), "w");
    if (!file || fprintf(file, "%s\n", list) < 0 ||
        (contents->len > 0 && fwrite(contents->data, contents->len, 1, file) != 1) ||
        fflush(file) != 0)
        return FAIL_ERRNO(error, "cannot make room for the changes");
    if (job->owner->keep_changes(job->owner->context, fileno(file), error) < 0)
        return -1;
    job->result->changes = true;
    return 0;
}

/* Removals come first, since they make room. One unreadable file does not cost the others. */
int workspace_keep_changes(struct job *job, GHashTable *stock, struct message *error)
{
    struct listing listing = list_workspace(job);
    g_autoptr(GPtrArray) entries = listing.entries;
    g_autoptr(GPtrArray) written = find_written(entries, stock);
    apply_limits(job, written);
    number_by_time(written);

    cleanup_list(workspace_change) changes = {0};
    g_autoptr(GByteArray) contents = g_byte_array_new();
    g_autoptr(GList) removed = listing.has_gaps ? NULL : g_hash_table_get_keys(stock);
    for (const GList *path = removed; path; path = path->next)
        LIST_ADD(changes, workspace_change_copy(
                              &(struct workspace_change){path->data, .kind = ENTRY_REMOVED}));
    int status = listing.has_gaps ? FAIL(error, "a folder cannot be read", "有文件夹无法读取") : 0;
    for (unsigned i = 0; i < written->len; i++)
        if (add_written(job, &changes, contents, written->pdata[i], error) < 0)
            status = -1;
    struct message cause;
    if (changes.count > 0 && hand_over(job, changes, contents, &cause) < 0)
        job_note_failure(job,
                         "What the job wrote could not be kept, so the workspace is as it was: ",
                         "无法保留作业写入的文件，工作区保持原样：", &cause);
    return status;
}

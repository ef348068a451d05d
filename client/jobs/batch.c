#include "client/jobs/batch.h"

#include "client/jobs/local.h"
#include "client/pool/api.h"
#include "client/projects/pack.h"
#include "client/terminal/interrupt.h"
#include "client/terminal/progress_bar.h"
#include "common/cleanup.h"

enum {
    MOST_UNFINISHED = 16,
    STATUS_TOO_MANY = 429,
    CROWDED_PAUSE_MS = 1000,
};

/* What file managers leave in a folder, and the results of an earlier run. */
#define NO_SUBMISSION "^(\\..*|__MACOSX|Thumbs\\.db|desktop\\.ini|.*\\.csv)$"

static int compare_names(const void *left, const void *right)
{
    return g_strcmp0(*(char *const *)left, *(char *const *)right);
}

int batch_list(const char *folder, struct graded_entry_list *entries, struct message *error)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name = listing ? g_dir_read_name(listing) : NULL; name;
         name = g_dir_read_name(listing))
        if (!g_regex_match_simple(NO_SUBMISSION, name, G_REGEX_RAW | G_REGEX_CASELESS, 0))
            g_ptr_array_add(names, g_strdup(name));
    if (names->len == 0)
        return FAIL(error, "%s is no folder with submissions in it.", "%s 不是含有提交的文件夹。",
                    folder);
    g_ptr_array_sort(names, compare_names);
    /* A name keeps its bytes, which need not be UTF-8, until the file is opened. */
    for (guint i = 0; i < names->len; i++)
        LIST_ADD(*entries, graded_entry_copy(&(struct graded_entry){.file = names->pdata[i]}));
    return 0;
}

/* An entry's members have the names of its job's. */
static void take_job(struct graded_entry *entry, const cJSON *job)
{
    struct graded_entry *taken = graded_entry_from_json(job);
    text_set(&taken->file, entry->file);
    record_replace(graded_entry_type(), entry, taken);
}

static int open_entry(const char *folder, struct graded_entry *entry)
{
    g_autofree char *path = g_build_filename(folder, entry->file, NULL);
    struct message cause;
    int fd = pack_open(path, &cause);
    if (fd < 0) {
        entry->verdict = VERDICT_INVALID_SUBMISSION;
        phrase_set_message(&entry->message, &cause);
    }
    return MAX(fd, -1);
}

/* Names that are not UTF-8 are escaped, so that no two become one. */
char *batch_label(const char *name)
{
    return g_utf8_validate(name, -1, NULL) ? g_strdup(name) : g_strescape(name, NULL);
}

int batch_grade_locally(const char *folder, const struct job_options *options,
                        struct graded_entry_list entries, struct message *error)
{
    unsigned done = 0;
    const struct job_request request = {.options = *options};
    FOR_EACH (entry, entries) {
        cleanup_fd int fd = open_entry(folder, entry);
        g_autoptr(cJSON) job = fd < 0 ? NULL : local_run_quietly(&request, fd, error);
        if (fd >= 0 && !job)
            return -1;
        if (job)
            take_job(entry, job);
        progress_bar_draw(++done, entries.count, entry->file);
    }
    return 0;
}

/* Returns 0 if the pool takes no more jobs for now, and 1 once the entry is dealt with. */
static int send_entry(struct api *api, const char *folder, struct job_options options,
                      struct graded_entry *entry, struct message *error)
{
    cleanup_fd int fd = open_entry(folder, entry);
    if (fd < 0)
        return 1;
    g_autofree char *label = batch_label(entry->file);
    options.label = label;
    g_autofree char *path = api_path_with("/jobs", job_options, &options);
    g_autofree char *key = g_uuid_string_random();
    g_autofree char *key_header = g_strconcat("Idempotency-Key: ", key, NULL);
    struct http_request post = {
        .path = path, .headers = (const char *[]){key_header, NULL}, .upload_fd = &fd};
    g_auto(http_response) response = {0};
    while (api_send(api, &post, &response, error) < 0) {
        if (response.status == STATUS_TOO_MANY)
            return 0;
        if (!http_failure_is_transient(&response) || !api_pause_before_retry(api))
            return -1;
    }
    api_note_answer(api);
    take_job(entry, response.json);
    return 1;
}

static int await_entry(struct api *api, struct graded_entry *entry, struct message *error)
{
    g_autofree char *path = api_path("/jobs", entry->id ?: "", "?wait=30");
    while (!entry->verdict && entry->state != JOB_FINISHED) {
        g_autoptr(cJSON) job = api_get(api, path, error);
        if (!job)
            return -1;
        take_job(entry, job);
    }
    return 0;
}

int batch_grade_in_pool(const char *folder, const struct job_options *options,
                        struct graded_entry_list entries, struct message *error)
{
    g_autoptr(Api) api = api_open(error);
    if (!api)
        return -1;
    unsigned total = entries.count, sent = 0, done = 0;
    progress_bar_draw(0, total, "");
    while (done < total) {
        int taken = sent < total && sent - done < MOST_UNFINISHED
                        ? send_entry(api, folder, *options, entries.items[sent], error)
                        : 0;
        if (taken < 0)
            return -1;
        if (taken) {
            sent++;
        } else if (sent == done) { /* The user's other jobs fill their share of the queue. */
            if (interrupt_sleep(CROWDED_PAUSE_MS))
                return -1;
        } else {
            struct graded_entry *oldest = entries.items[done];
            if (await_entry(api, oldest, error) < 0)
                return -1;
            progress_bar_draw(++done, total, oldest->file);
        }
    }
    return 0;
}

#include "client/jobs/batch.h"

#include "client/jobs/local.h"
#include "client/pool/api.h"
#include "client/projects/pack.h"
#include "client/terminal/interrupt.h"
#include "client/terminal/progress_bar.h"
#include "common/cleanup.h"
#include "common/protocol/verdict.h"

enum {
    MOST_UNFINISHED = 16,
    STATUS_TOO_MANY = 429,
    CROWDED_PAUSE_MS = 1000,
};

/* What file managers leave in a folder, and the results of an earlier run. */
#define NO_SUBMISSION "^(\\..*|__MACOSX|Thumbs\\.db|desktop\\.ini|.*\\.csv)$"

static const char *const KEPT_MEMBERS[] = {"id",      "state",           "verdict", "score",
                                           "problem", "problem_version", "backend", "soc",
                                           "message", "message_zh"};

static int compare_names(const void *left, const void *right)
{
    return g_strcmp0(*(char *const *)left, *(char *const *)right);
}

cJSON *batch_list(const char *folder, struct message *error)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name = entries ? g_dir_read_name(entries) : NULL; name;
         name = g_dir_read_name(entries))
        if (!g_regex_match_simple(NO_SUBMISSION, name, G_REGEX_RAW | G_REGEX_CASELESS, 0))
            g_ptr_array_add(names, g_strdup(name));
    if (names->len == 0) {
        MESSAGE_SET(error, "%s is no folder with submissions in it.", "%s 不是含有提交的文件夹。",
                    folder);
        return NULL;
    }
    g_ptr_array_sort(names, compare_names);
    cJSON *rows = cJSON_CreateArray();
    for (guint i = 0; i < names->len; i++) {
        cJSON *row = cJSON_CreateObject();
        /* The name keeps its bytes, which need not be UTF-8, until the file is opened. */
        cJSON_AddStringToObject(row, "file", names->pdata[i]);
        cJSON_AddItemToArray(rows, row);
    }
    return rows;
}

static void take_job(cJSON *row, const cJSON *job)
{
    for (size_t i = 0; i < G_N_ELEMENTS(KEPT_MEMBERS); i++)
        if (json_member(job, KEPT_MEMBERS[i]))
            json_set(row, KEPT_MEMBERS[i],
                     cJSON_Duplicate(json_member(job, KEPT_MEMBERS[i]), true));
}

static bool is_done(const cJSON *row)
{
    return json_string(row, "verdict", NULL);
}

static int open_entry(const char *folder, cJSON *row)
{
    g_autofree char *path = g_build_filename(folder, json_string(row, "file", ""), NULL);
    struct message cause;
    int fd = pack_open(path, &cause);
    if (fd < 0) {
        json_set_text(row, "verdict", verdict_name(VERDICT_INVALID_SUBMISSION));
        message_add_to_json(row, "message", &cause);
    }
    return MAX(fd, -1);
}

/* Names that are not UTF-8 are escaped, so that no two become one. */
char *batch_label(const char *name)
{
    return g_utf8_validate(name, -1, NULL) ? g_strdup(name) : g_strescape(name, NULL);
}

int batch_grade_locally(const char *folder, const cJSON *options, cJSON *rows,
                        struct message *error)
{
    unsigned done = 0;
    cJSON *row;
    cJSON_ArrayForEach (row, rows) {
        cleanup_fd int fd = open_entry(folder, row);
        g_autoptr(cJSON) job = fd < 0 ? NULL : local_run_quietly(options, fd, error);
        if (fd >= 0 && !job)
            return -1;
        take_job(row, job);
        progress_bar_draw(++done, cJSON_GetArraySize(rows), json_string(row, "file", ""));
    }
    return 0;
}

/* Returns 0 if the pool takes no more jobs for now, and 1 once the entry is dealt with. */
static int send_entry(struct api *api, const char *folder, const cJSON *options, cJSON *row,
                      struct message *error)
{
    cleanup_fd int fd = open_entry(folder, row);
    if (fd < 0)
        return 1;
    g_autoptr(cJSON) query = cJSON_Duplicate(options, true);
    g_autofree char *label = batch_label(json_string(row, "file", ""));
    json_set_text(query, "label", label);
    g_autofree char *path = api_path_with_query("/jobs", query);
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
    take_job(row, response.json);
    return 1;
}

static int await_entry(struct api *api, cJSON *row, struct message *error)
{
    g_autofree char *path = api_path("/jobs", json_string(row, "id", ""), "?wait=30");
    while (!is_done(row)) {
        g_autoptr(cJSON) job = api_get(api, path, error);
        if (!job)
            return -1;
        take_job(row, job);
    }
    return 0;
}

int batch_grade_in_pool(const char *folder, const cJSON *options, cJSON *rows,
                        struct message *error)
{
    g_autoptr(Api) api = api_open(error);
    if (!api)
        return -1;
    unsigned total = cJSON_GetArraySize(rows), sent = 0, done = 0;
    progress_bar_draw(0, total, "");
    for (cJSON *unsent = rows->child, *oldest = rows->child; oldest;) {
        int taken = unsent && sent - done < MOST_UNFINISHED
                        ? send_entry(api, folder, options, unsent, error)
                        : 0;
        if (taken < 0)
            return -1;
        if (taken) {
            unsent = unsent->next;
            sent++;
        } else if (sent == done) { /* The user's other jobs fill their share of the queue. */
            if (interrupt_sleep(CROWDED_PAUSE_MS))
                return -1;
        } else {
            if (await_entry(api, oldest, error) < 0)
                return -1;
            progress_bar_draw(++done, total, json_string(oldest, "file", ""));
            oldest = oldest->next;
        }
    }
    return 0;
}

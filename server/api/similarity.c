#include "server/similarity/similarity.h"
#include "server/api/api.h"
#include "server/http/offload.h"
#include "server/http/page.h"
#include "server/http/respond.h"
#include "server/store/fingerprints.h"

static const double DEFAULT_LEAST_SIMILARITY = 0.5;

/* Every page is of the jobs that the first page was of, so no pair is skipped or repeated. */
struct cursor {
    int64_t until_ms;
    struct similar_pair last;
};

static char *write_cursor(int64_t until_ms, const struct similar_pair *last)
{
    return g_strdup_printf("%" G_GINT64_FORMAT "-%u-%u-%u-%u-%u", until_ms, last->left, last->right,
                           last->shared, last->divisor, last->rarity);
}

static int read_cursor(struct request *request, const char *text, struct cursor *cursor,
                       struct message *error)
{
    if (!g_regex_match_simple("\\A\\d{1,15}(-\\d{1,10}){5}\\z", text, G_REGEX_RAW, 0))
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error, "The cursor is not one of this list's.",
                      "cursor 不属于此列表。");
    char *rest;
    cursor->until_ms = g_ascii_strtoll(text, &rest, 10);
    struct similar_pair *last = &cursor->last;
    guint *parts[] = {&last->left, &last->right, &last->shared, &last->divisor, &last->rarity};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        *parts[i] = (guint)g_ascii_strtoull(rest + 1, &rest, 10);
    return 0;
}

/* Adds each entrant's row to `rows`, where a pair's numbers find it. */
static similar_pairs *index_entrants(struct db *db, const cJSON *entrants, GPtrArray *rows,
                                     struct message *error)
{
    g_autoptr(similar_pairs) pairs = similar_pairs_new();
    cJSON *entrant;
    cJSON_ArrayForEach (entrant, entrants) {
        g_autoptr(GArray) hashes =
            fingerprints_list_hashes(db, json_string(entrant, "job", ""), error);
        if (!hashes)
            return NULL;
        similar_pairs_add_entrant(pairs, hashes);
        g_ptr_array_add(rows, entrant);
    }
    return g_steal_pointer(&pairs);
}

static int send_page(struct request *request, struct similar_query query, int64_t until_ms,
                     struct message *error)
{
    struct db *db = request->server->db;
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    g_autoptr(cJSON) entrants = fingerprints_list_entrants(db, request->id, until_ms, error);
    g_autoptr(similar_pairs) pairs = entrants ? index_entrants(db, entrants, rows, error) : NULL;
    if (!pairs)
        return -1;
    int64_t total;
    g_autoptr(GArray) found = similar_pairs_find(pairs, query, &total);
    const struct similar_pair *pair = (const struct similar_pair *)found->data;
    guint count = MIN(found->len, query.limit - 1);

    g_autoptr(cJSON) page = cJSON_CreateObject();
    cJSON *items = cJSON_AddArrayToObject(page, "items");
    for (guint i = 0; i < count; i++)
        cJSON_AddItemToArray(items, similarity_describe(&pair[i], rows->pdata[pair[i].left],
                                                        rows->pdata[pair[i].right]));
    g_autofree char *next = count < found->len ? write_cursor(until_ms, &pair[count - 1]) : NULL;
    json_set_text(page, "next", next);
    cJSON_AddNumberToObject(page, "total", (double)total);
    return respond_json(request, MHD_HTTP_OK, page);
}

static int send_similar_pairs(struct request *request, struct message *error)
{
    const char *position = request_parameter(request, "cursor");
    struct cursor cursor = {.until_ms = request->arrived_ms};
    double least = DEFAULT_LEAST_SIMILARITY;
    int fetch_count = page_fetch_count(request, error);
    if (fetch_count < 0 || (position && read_cursor(request, position, &cursor, error) < 0) ||
        request_number(request, "min", (struct number_range){0, 1, false}, &least, error) < 0)
        return -1;
    struct similar_query query = {least, position ? &cursor.last : NULL, fetch_count};
    return send_page(request, query, cursor.until_ms, error);
}

int api_list_similar_pairs(struct request *request, struct message *error)
{
    return api_find_problem(request, error) ? offload(request, send_similar_pairs, error) : -1;
}

static cJSON *find_fingerprint(struct request *request, const char *job_id, struct message *error)
{
    cJSON *entrant;
    if (fingerprints_find(request->server->db, job_id, &entrant, error) == 0 && !entrant)
        REFUSE(request, MHD_HTTP_NOT_FOUND, error,
               "There is no graded job \"%s\" with sources to compare. Practice runs have none.",
               "没有可供比较源码的已评测作业“%s”。练习作业不参与比较。", job_id);
    return entrant;
}

static int send_comparison(struct request *request, struct message *error)
{
    const char *other_id = request_parameter(request, "with");
    if (!other_id)
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error,
                      "The other job is not named (parameter with).",
                      "未指定另一个作业（参数 with）。");
    g_autoptr(cJSON) left = find_fingerprint(request, request->id, error);
    g_autoptr(cJSON) right = left ? find_fingerprint(request, other_id, error) : NULL;
    if (!right)
        return -1;
    g_autoptr(cJSON) pair = similarity_compare(left, right);
    return respond_json(request, MHD_HTTP_OK, pair);
}

int api_compare_jobs(struct request *request, struct message *error)
{
    return offload(request, send_comparison, error);
}

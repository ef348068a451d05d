#include "server/similarity/similarity.h"
#include "server/api/api.h"
#include "server/http/offload.h"
#include "server/http/page.h"
#include "server/http/respond.h"
#include "server/store/fingerprints.h"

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

static similar_pairs *index_entrants(struct db *db, struct entrant_list entrants,
                                     struct message *error)
{
    g_autoptr(similar_pairs) pairs = similar_pairs_new();
    FOR_EACH (entrant, entrants) {
        g_autoptr(GArray) hashes = fingerprints_list_hashes(db, entrant->job, error);
        if (!hashes)
            return NULL;
        similar_pairs_add_entrant(pairs, hashes);
    }
    return g_steal_pointer(&pairs);
}

static int send_page(struct request *request, struct similar_query query, int64_t until_ms,
                     struct message *error)
{
    struct db *db = request->server->db;
    cleanup_list(entrant) entrants = {0};
    if (fingerprints_list_entrants(db, request->id, until_ms, &entrants, error) < 0)
        return -1;
    g_autoptr(similar_pairs) pairs = index_entrants(db, entrants, error);
    if (!pairs)
        return -1;
    cleanup_record(similarity_page) page = similarity_page_new();
    g_autoptr(GArray) found = similar_pairs_find(pairs, query, &page->total);
    const struct similar_pair *pair = (const struct similar_pair *)found->data;
    guint count = MIN(found->len, query.limit - 1);
    for (guint i = 0; i < count; i++) {
        struct likeness item = similarity_describe(&pair[i], entrants.items[pair[i].left],
                                                   entrants.items[pair[i].right]);
        LIST_ADD(page->items, likeness_copy(&item));
    }
    page->next = count < found->len ? write_cursor(until_ms, &pair[count - 1]) : NULL;
    return respond_record(request, MHD_HTTP_OK, similarity_page, page);
}

static int send_similar_pairs(struct request *request, struct message *error)
{
    const struct similarity_query *asked = request_query(request, similarity_query);
    const char *position = asked->page.cursor;
    struct cursor cursor = {.until_ms = request->arrived_ms};
    if (position && read_cursor(request, position, &cursor, error) < 0)
        return -1;
    struct similar_query query = {asked->min, position ? &cursor.last : NULL,
                                  page_rows(&asked->page)};
    return send_page(request, query, cursor.until_ms, error);
}

int api_list_similar_pairs(struct request *request, struct message *error)
{
    return api_find_problem(request, error) ? offload(request, send_similar_pairs, error) : -1;
}

static struct entrant *find_fingerprint(struct request *request, const char *job_id,
                                        struct message *error)
{
    struct entrant *entrant;
    if (fingerprints_find(request->server->db, job_id, &entrant, error) == 0 && !entrant)
        REFUSE(request, MHD_HTTP_NOT_FOUND, error,
               "There is no graded job \"%s\" with sources to compare. Practice runs have none.",
               "没有可供比较源码的已评测作业“%s”。练习作业不参与比较。", job_id);
    return entrant;
}

static int send_comparison(struct request *request, struct message *error)
{
    const char *other_id = request_query(request, comparison_query)->with;
    cleanup_record(entrant) left = find_fingerprint(request, request->id, error);
    cleanup_record(entrant) right = left ? find_fingerprint(request, other_id, error) : NULL;
    if (!right)
        return -1;
    cleanup_record(source_comparison) comparison = similarity_compare(left, right);
    return respond_record(request, MHD_HTTP_OK, source_comparison, comparison);
}

int api_compare_jobs(struct request *request, struct message *error)
{
    return offload(request, send_comparison, error);
}

#include "server/similarity.h"
#include "server/api/api.h"
#include "server/http/page.h"
#include "server/http/respond.h"
#include "server/http/wait.h"
#include "server/store/fingerprints.h"

enum {
    MOST_ENTRANTS = 3000,
};

static const double DEFAULT_LEAST_SIMILARITY = 0.5;

struct search {
    cJSON *entrants;
    double least;
    size_t limit;
    cJSON *pairs;
};

static void search_free(void *pointer)
{
    struct search *search = pointer;
    cJSON_Delete(search->entrants);
    cJSON_Delete(search->pairs);
    g_free(search);
}

static void search_pairs(struct request *request)
{
    struct search *search = request->state;
    search->pairs = similarity_list_pairs(search->entrants, search->least, search->limit);
}

/* Every entrant is compared with every other, which is too slow for the event loop. */
static int start_search(struct request *request, struct message *error)
{
    double least = DEFAULT_LEAST_SIMILARITY;
    int fetch_count = page_fetch_count(request, error);
    if (fetch_count < 0 || !api_find_problem(request, error) ||
        request_number(request, "min", (struct number_range){0, 1, false}, &least, error) < 0)
        return -1;
    cJSON *entrants =
        fingerprints_list_entrants(request->server->db, request->id, MOST_ENTRANTS, error);
    if (!entrants)
        return -1;
    struct search *search = g_new(struct search, 1);
    *search = (struct search){entrants, least, fetch_count - 1, NULL};
    request->state = search;
    request->free_state = search_free;
    return wait_for_work(request, search_pairs, error);
}

int api_list_similar_pairs(struct request *request, struct message *error)
{
    const struct search *search = request->state;
    return search ? respond_items(request, search->pairs, NULL) : start_search(request, error);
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

int api_compare_jobs(struct request *request, struct message *error)
{
    const char *other_id = request_parameter(request, "with");
    if (!other_id)
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error, "Name the other job in \"with\".",
                      "请用“with”指定另一个作业。");
    g_autoptr(cJSON) left = find_fingerprint(request, request->id, error);
    g_autoptr(cJSON) right = left ? find_fingerprint(request, other_id, error) : NULL;
    if (!right)
        return -1;
    g_autoptr(cJSON) pair = similarity_compare(left, right);
    return respond_json(request, MHD_HTTP_OK, pair);
}

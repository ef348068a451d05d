#include "server/schedule/dispatch.h"

#include <math.h>

#include "common/protocol/soc.h"
#include "server/exams/report.h"
#include "server/http/wait.h"
#include "server/schedule/billing.h"
#include "server/store/jobs.h"
#include "server/store/workers.h"

enum {
    LOAD_PAGE_SIZE = 256,
};

struct presence {
    cJSON *offer;
    const char *backend; /* Interned. It spares most workers' offers a look. */
    int64_t until_us;
};

struct dispatch {
    struct turns *turns;
    GHashTable *idle;    /* From an ability, which is the topic of its idle slots, to an offer. */
    GHashTable *workers; /* From a name to its struct presence. */
};

static void presence_free(void *data)
{
    struct presence *presence = data;
    cJSON_Delete(presence->offer);
    g_free(presence);
}

static int load_standing(struct server *server, int64_t user_id, struct message *error)
{
    g_autoptr(cJSON) row = NULL;
    if (jobs_standing(server->db, user_id, &row, error) < 0)
        return -1;
    /* All use decays alike, so its logarithm as of 1970 orders users at any later time. */
    double half_lives = json_number(row, "use_ms", 0) / (server->config->half_life_hours * 3600e3);
    struct standing standing = {
        .running = (int)json_integer(row, "running", 0),
        .spare_us = json_number(row, "spare_us", INFINITY),
        .use = log2(json_number(row, "use_us", 0)) + half_lives,
    };
    turns_set_standing(server->dispatch->turns, user_id, standing);
    return 0;
}

/* Every spelling of a chip or a family shares one place in the index. */
static const char *proper_soc_name(const char *spelling)
{
    const struct soc *soc = spelling ? soc_find(spelling) : NULL;
    if (!soc)
        return spelling;
    struct soc family = {.name = soc->family->name, .family = soc->family};
    return soc_matches(&family, spelling) ? family.name : soc->name;
}

static void add_turn(struct dispatch *dispatch, const cJSON *job)
{
    struct turn turn = {
        .id = json_string(job, "id", ""),
        .number = json_integer(job, "number", 0),
        .user_id = json_integer(job, "user_id", 0),
        .priority = (int)json_integer(job, "priority", 0),
        .target = target_of(job),
        .device_us = billing_device_us(json_member(job, "asked")),
    };
    turn.target.soc = proper_soc_name(turn.target.soc);
    turns_add(dispatch->turns, &turn);
}

int dispatch_open(struct server *server, struct message *error)
{
    server->dispatch = g_new(struct dispatch, 1);
    *server->dispatch = (struct dispatch){
        .turns = turns_new((int)server->config->max_running_jobs),
        .idle =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)cJSON_Delete),
        .workers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, presence_free),
    };
    for (int64_t last_number = 0;;) {
        g_autoptr(cJSON) jobs = jobs_list_queued(server->db, last_number, LOAD_PAGE_SIZE, error);
        if (!jobs || !jobs->child)
            return jobs ? 0 : -1;
        const cJSON *job;
        cJSON_ArrayForEach (job, jobs) {
            if (load_standing(server, json_integer(job, "user_id", 0), error) < 0)
                return -1;
            add_turn(server->dispatch, job);
            last_number = json_integer(job, "number", 0);
        }
    }
}

void dispatch_close(struct server *server)
{
    g_autofree struct dispatch *dispatch = g_steal_pointer(&server->dispatch);
    turns_free(dispatch->turns);
    g_hash_table_unref(dispatch->idle);
    g_hash_table_unref(dispatch->workers);
}

void dispatch_note_user(struct server *server, int64_t user_id)
{
    struct message error;
    if (load_standing(server, user_id, &error) < 0)
        SERVER_LOG("%s", error.en);
    dispatch_wake_slots(server);
}

void dispatch_note_job(struct server *server, const char *job_id, int64_t user_id)
{
    struct message error;
    g_autoptr(cJSON) queued = NULL;
    if (jobs_find_queued(server->db, job_id, &queued, &error) < 0)
        log_warning(job_id, "%s", error.en);
    turns_remove(server->dispatch->turns, job_id);
    if (queued)
        add_turn(server->dispatch, queued);
    dispatch_note_user(server, user_id);
}

void dispatch_hold_job(struct server *server, const char *job_id)
{
    turns_remove(server->dispatch->turns, job_id);
}

static struct vacancy vacancy_of(const struct server *server, const cJSON *offer)
{
    return (struct vacancy){offer, billing_rate(server->config, target_of(offer).backend), 1};
}

int dispatch_pick(struct server *server, const struct new_lease *lease, const struct turn **turn,
                  struct message *error)
{
    int64_t busy_slots = leases_count_of_ability(server->db, lease->ability, error);
    if (busy_slots < 0)
        return -1;
    struct vacancy vacancy = vacancy_of(server, lease->offer);
    vacancy.slot_count += busy_slots;
    *turn = turns_pick(server->dispatch->turns, vacancy);
    return 0;
}

bool dispatch_wait(struct request *request, const struct new_lease *lease, double seconds)
{
    if (!wait_for_topic(request, lease->ability, seconds))
        return false;
    GHashTable *idle = request->server->dispatch->idle;
    if (!g_hash_table_contains(idle, lease->ability))
        g_hash_table_insert(idle, g_strdup(lease->ability), cJSON_Duplicate(lease->offer, true));
    return true;
}

/* The slot that takes a job changes the queue, and so wakes the next. */
void dispatch_wake_slots(struct server *server)
{
    GHashTableIter abilities;
    void *ability, *offer;
    g_hash_table_iter_init(&abilities, server->dispatch->idle);
    while (g_hash_table_iter_next(&abilities, &ability, &offer))
        if (turns_have_work(server->dispatch->turns, vacancy_of(server, offer)) &&
            !topics_wake_one(server->topics, ability))
            g_hash_table_iter_remove(&abilities);
}

int64_t dispatch_count_startable(const struct server *server, const cJSON *offer)
{
    return turns_count_startable(server->dispatch->turns, vacancy_of(server, offer));
}

void dispatch_note_worker(struct server *server, const cJSON *offer, double silence_s)
{
    const char *name = json_string(offer, "worker", "");
    const struct presence *before = g_hash_table_lookup(server->dispatch->workers, name);
    int64_t until_us = g_get_monotonic_time() + (int64_t)(silence_s * G_USEC_PER_SEC);
    struct presence *presence = g_new(struct presence, 1);
    presence->offer = cJSON_Duplicate(offer, true);
    presence->backend = g_intern_string(target_of(offer).backend);
    presence->until_us = MAX(until_us, before ? before->until_us : 0);
    g_hash_table_insert(server->dispatch->workers, g_strdup(name), presence);
}

bool dispatch_is_present(const struct server *server, const char *worker)
{
    const struct presence *presence = g_hash_table_lookup(server->dispatch->workers, worker);
    return presence && presence->until_us > g_get_monotonic_time();
}

cJSON *dispatch_list_present(const struct server *server)
{
    cJSON *names = cJSON_CreateArray();
    GHashTableIter workers;
    void *name;
    g_hash_table_iter_init(&workers, server->dispatch->workers);
    while (g_hash_table_iter_next(&workers, &name, NULL))
        if (dispatch_is_present(server, name))
            cJSON_AddItemToArray(names, json_text(name));
    return names;
}

/* Returns 1 if a worker that takes jobs is there for the target. */
static int has_worker(struct server *server, struct target target, struct message *error)
{
    GHashTableIter workers;
    void *name, *value;
    const char *backend = g_intern_string(target.backend);
    int64_t now_us = g_get_monotonic_time();
    g_hash_table_iter_init(&workers, server->dispatch->workers);
    while (g_hash_table_iter_next(&workers, &name, &value)) {
        const struct presence *presence = value;
        if ((backend && backend != presence->backend) || presence->until_us <= now_us ||
            !offer_meets(presence->offer, target))
            continue;
        int draining = workers_is_draining(server->db, name, error);
        if (draining <= 0)
            return draining < 0 ? -1 : 1;
    }
    return 0;
}

static const char *explain_wait(const struct server *server, const struct turn *turn,
                                bool worker_is_there, struct message *text)
{
    if (!turn) {
        MESSAGE_SET(text, "It waits for an older job of yours, which may use your last attempt.",
                    "正在等待你更早的作业结束，该作业可能会用掉最后一次提交机会。");
        return "older_attempt";
    }
    if (!worker_is_there) {
        MESSAGE_SET(text, "No worker that can run this job is taking jobs now.",
                    "目前没有能运行此作业的 worker 在接收作业。");
        return "no_worker";
    }
    double rate = billing_rate(server->config, turn->target.backend);
    switch (turns_hindrance(server->dispatch->turns, turn, rate)) {
    case HINDRANCE_RUNNING_LIMIT:
        MESSAGE_SET(text, "You are at the limit of %.0f jobs running at once.",
                    "同时运行的作业已达 %.0f 个的上限。", server->config->max_running_jobs);
        return "running_limit";
    case HINDRANCE_CARD_HOURS:
        MESSAGE_SET(text, "Your running jobs hold the card time that this one needs.",
                    "你正在运行的作业占用了此作业所需的卡时。");
        return "card_hours";
    default:
        MESSAGE_SET(text, "It waits for its turn on a worker.", "正在等待轮到它使用 worker。");
        return "turn";
    }
}

cJSON *dispatch_describe_job(struct server *server, const char *id, struct message *error)
{
    g_autoptr(cJSON) job = jobs_document(server->db, id, error);
    const struct turn *turn = turns_find(server->dispatch->turns, id);
    int worker_is_there = job && turn ? has_worker(server, turn->target, error) : 0;
    if (!job || worker_is_there < 0 || report_add_exams(server->db, job, error) < 0)
        return NULL;
    bool is_queued = g_str_equal(json_string(job, "state", ""), "queued");
    json_set(job, "waiting", is_queued ? cJSON_CreateObject() : cJSON_CreateNull());
    if (is_queued) {
        cJSON *waiting = json_member(job, "waiting");
        struct message text;
        /* One that is held has had its turn already. */
        cJSON_AddNumberToObject(waiting, "place",
                                turn ? (double)turns_place(server->dispatch->turns, turn) : 1);
        json_set_text(waiting, "reason", explain_wait(server, turn, worker_is_there, &text));
        message_add_to_json(waiting, "message", &text);
    }
    return g_steal_pointer(&job);
}

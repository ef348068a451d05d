#include "server/schedule/dispatch.h"

#include <math.h>

#include "common/protocol/soc.h"
#include "server/schedule/billing.h"
#include "server/store/jobs.h"
#include "server/store/workers.h"

enum {
    LOAD_PAGE_SIZE = 256,
};

struct presence {
    struct offer *offer;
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
    offer_free(presence->offer);
    g_free(presence);
}

static int load_standing(struct server *server, int64_t user_id, struct message *error)
{
    cleanup_record(user_load) load = NULL;
    if (jobs_find_load(server->db, user_id, &load, error) < 0)
        return -1;
    if (!load)
        return FAIL_INTERNAL(error, "there is no user %" G_GINT64_FORMAT, user_id);
    /* All use decays alike, so its logarithm as of 1970 orders users at any later time. */
    double half_lives = load->use_ms / (server->config->half_life_hours * 3600e3);
    struct turn_standing standing = {
        .running = (int)load->running,
        .spare_us = load->spare_us.is_set ? load->spare_us.value : INFINITY,
        .use = log2(load->use_us) + half_lives,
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

static void add_turn(struct dispatch *dispatch, const struct queued_job *job)
{
    struct turn turn = {
        .id = job->id,
        .number = job->number,
        .user_id = job->user_id,
        .priority = (int)job->priority,
        .target = job->target,
        .device_us = billing_device_us(job->asked),
    };
    turn.target.soc = proper_soc_name(turn.target.soc);
    turns_add(dispatch->turns, &turn);
}

int dispatch_open(struct server *server, struct message *error)
{
    server->dispatch = g_new(struct dispatch, 1);
    *server->dispatch = (struct dispatch){
        .turns = turns_new((int)server->config->max_running_jobs),
        .idle = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)offer_free),
        .workers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, presence_free),
    };
    for (int64_t last_number = 0;;) {
        cleanup_list(queued_job) jobs = {0};
        int status = jobs_list_queued(server->db, last_number, LOAD_PAGE_SIZE, &jobs, error);
        if (status < 0 || jobs.count == 0)
            return status;
        FOR_EACH (job, jobs) {
            if (load_standing(server, job->user_id, error) < 0)
                return -1;
            add_turn(server->dispatch, job);
            last_number = job->number;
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
    cleanup_record(queued_job) queued = NULL;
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

static struct vacancy vacancy_of(const struct server *server, const struct offer *offer)
{
    return (struct vacancy){offer, billing_rate(server->config, offer->backend), 1};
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

void dispatch_note_idle_slot(struct server *server, const struct new_lease *lease)
{
    GHashTable *idle = server->dispatch->idle;
    if (!g_hash_table_contains(idle, lease->ability))
        g_hash_table_insert(idle, g_strdup(lease->ability), offer_copy(lease->offer));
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

int64_t dispatch_count_startable(const struct server *server, const struct offer *offer)
{
    return turns_count_startable(server->dispatch->turns, vacancy_of(server, offer));
}

void dispatch_note_worker(struct server *server, const struct offer *offer, double silence_s)
{
    const char *name = offer->worker;
    const struct presence *before = g_hash_table_lookup(server->dispatch->workers, name);
    int64_t until_us = g_get_monotonic_time() + (int64_t)(silence_s * G_USEC_PER_SEC);
    struct presence *presence = g_new(struct presence, 1);
    presence->offer = offer_copy(offer);
    presence->until_us = MAX(until_us, before ? before->until_us : 0);
    g_hash_table_insert(server->dispatch->workers, g_strdup(name), presence);
}

bool dispatch_is_present(const struct server *server, const char *worker)
{
    const struct presence *presence = g_hash_table_lookup(server->dispatch->workers, worker);
    return presence && presence->until_us > g_get_monotonic_time();
}

struct text_list dispatch_list_present(const struct server *server)
{
    struct text_list names = {0};
    GHashTableIter workers;
    void *name;
    g_hash_table_iter_init(&workers, server->dispatch->workers);
    while (g_hash_table_iter_next(&workers, &name, NULL))
        if (dispatch_is_present(server, name))
            text_list_add(&names, name);
    return names;
}

/* Returns 1 if a worker that takes jobs is there for the target. */
static int has_worker(struct server *server, struct target target, struct message *error)
{
    GHashTableIter workers;
    void *name, *value;
    int64_t now_us = g_get_monotonic_time();
    g_hash_table_iter_init(&workers, server->dispatch->workers);
    while (g_hash_table_iter_next(&workers, &name, &value)) {
        const struct presence *presence = value;
        if (presence->until_us <= now_us || !offer_meets(presence->offer, target))
            continue;
        int draining = workers_is_draining(server->db, name, error);
        if (draining <= 0)
            return draining < 0 ? -1 : 1;
    }
    return 0;
}

static enum wait_reason explain_wait(const struct server *server, const struct turn *turn,
                                     bool worker_is_there, struct message *text)
{
    if (!turn) {
        MESSAGE_SET(text, "It waits for an older job of yours, which may use your last attempt.",
                    "正在等待你更早的作业结束，该作业可能会用掉最后一次提交机会。");
        return WAITS_FOR_OLDER_ATTEMPT;
    }
    if (!worker_is_there) {
        MESSAGE_SET(text, "No worker that can run this job is taking jobs now.",
                    "目前没有能运行此作业的 worker 在接收作业。");
        return WAITS_FOR_WORKER;
    }
    double rate = billing_rate(server->config, turn->target.backend);
    switch (turns_hindrance(server->dispatch->turns, turn, rate)) {
    case HINDRANCE_RUNNING_LIMIT:
        MESSAGE_SET(text, "You are at the limit of %.0f jobs running at once.",
                    "同时运行的作业已达 %.0f 个的上限。", server->config->max_running_jobs);
        return WAITS_AT_RUNNING_LIMIT;
    case HINDRANCE_CARD_HOURS:
        MESSAGE_SET(text, "Your running jobs hold the card time that this one needs.",
                    "你正在运行的作业占用了此作业所需的卡时。");
        return WAITS_FOR_CARD_HOURS;
    default:
        MESSAGE_SET(text, "It waits for its turn on a worker.", "正在等待轮到它使用 worker。");
        return WAITS_FOR_TURN;
    }
}

struct waiting *dispatch_explain_wait(struct server *server, const char *id, struct message *error)
{
    const struct turn *turn = turns_find(server->dispatch->turns, id);
    int worker_is_there = turn ? has_worker(server, turn->target, error) : 0;
    if (worker_is_there < 0)
        return NULL;
    struct message text;
    enum wait_reason reason = explain_wait(server, turn, worker_is_there, &text);
    /* One that is held has had its turn already. */
    int64_t place = turn ? turns_place(server->dispatch->turns, turn) : 1;
    return waiting_copy(&(struct waiting){place, reason, {text.en, text.zh}});
}

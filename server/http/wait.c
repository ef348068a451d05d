#include "server/http/wait.h"

#include <poll.h>

#include "server/http/lane.h"

enum {
    DISK_THREADS = 4,
    COSTLY_THREADS = 2,
    LONG_THREADS = 4,
    COSTLY_QUEUE_LENGTH = 2048,
};

struct topics {
    uv_loop_t *loop;
    GHashTable *sleepers; /* From a topic to a GQueue of struct wait, which is never empty. */
    struct lane *disk_lane, *costly_lane, *long_lane;
    resume_handler *on_resume;
    void *context;
};

struct wait {
    struct request *request;
    struct topics *topics;
    bool sleeping;
    char *topic;
    GList link;
    uv_timer_t timer;
    uint64_t deadline_ms; /* 0 before the first wait. */
    void (*work)(struct request *request);
    struct lane *lane; /* Until the work is in it. */
    int64_t owner;
};

struct topics *topics_new(uv_loop_t *loop, resume_handler *on_resume, void *context)
{
    /* libuv reads this when it is first given work. */
    g_autofree char *threads = g_strdup_printf("%d", DISK_THREADS + COSTLY_THREADS + LONG_THREADS);
    g_setenv("UV_THREADPOOL_SIZE", threads, true);
    struct topics *topics = g_new(struct topics, 1);
    *topics = (struct topics){
        .loop = loop,
        .sleepers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .disk_lane = lane_new(loop, DISK_THREADS),
        .costly_lane = lane_new(loop, COSTLY_THREADS),
        .long_lane = lane_new(loop, LONG_THREADS),
        .on_resume = on_resume,
        .context = context,
    };
    return topics;
}

void topics_free(struct topics *topics)
{
    g_hash_table_unref(topics->sleepers);
    lane_free(topics->disk_lane);
    lane_free(topics->costly_lane);
    lane_free(topics->long_lane);
    g_free(topics);
}

static struct wait *wait_of(struct request *request)
{
    if (!request->wait) {
        struct wait *wait = g_new0(struct wait, 1);
        wait->request = request;
        wait->topics = request->server->topics;
        uv_timer_init(wait->topics->loop, &wait->timer);
        wait->link.data = wait->timer.data = wait;
        request->wait = wait;
    }
    return request->wait;
}

static void suspend(struct wait *wait)
{
    wait->sleeping = true;
    MHD_suspend_connection(wait->request->connection);
}

static void resume(struct wait *wait)
{
    wait->sleeping = false;
    MHD_resume_connection(wait->request->connection);
    wait->topics->on_resume(wait->topics->context, wait->request->connection);
}

static void leave_topic(struct wait *wait)
{
    GQueue *queue = g_hash_table_lookup(wait->topics->sleepers, wait->topic);
    g_queue_unlink(queue, &wait->link);
    if (g_queue_is_empty(queue))
        g_hash_table_remove(wait->topics->sleepers, wait->topic);
    g_clear_pointer(&wait->topic, g_free);
    uv_timer_stop(&wait->timer);
    resume(wait);
}

static void on_deadline(uv_timer_t *timer)
{
    leave_topic(timer->data);
}

void topics_wake(struct topics *topics, const char *topic)
{
    GQueue *queue = g_hash_table_lookup(topics->sleepers, topic);
    for (guint left = queue ? queue->length : 0; left > 0; left--)
        leave_topic(g_queue_peek_head(queue));
}

bool topics_wake_one(struct topics *topics, const char *topic)
{
    GQueue *queue = g_hash_table_lookup(topics->sleepers, topic);
    if (!queue)
        return false;
    leave_topic(g_queue_peek_head(queue));
    return true;
}

void topics_wake_user(struct topics *topics, int64_t user_id)
{
    g_autoptr(GPtrArray) theirs = g_ptr_array_new();
    GHashTableIter queues;
    g_hash_table_iter_init(&queues, topics->sleepers);
    for (GQueue *queue; g_hash_table_iter_next(&queues, NULL, (void **)&queue);) {
        for (const GList *link = queue->head; link; link = link->next) {
            struct wait *wait = link->data;
            if (wait->request->user.id == user_id)
                g_ptr_array_add(theirs, wait);
        }
    }
    for (guint i = 0; i < theirs->len; i++)
        leave_topic(theirs->pdata[i]);
}

void topics_drain(struct topics *topics)
{
    lane_drain(topics->long_lane);
    lane_drain(topics->costly_lane);
    lane_drain(topics->disk_lane);
    g_autoptr(GList) names = g_hash_table_get_keys(topics->sleepers);
    for (const GList *name = names; name; name = name->next)
        topics_wake(topics, name->data);
}

bool wait_for_topic(struct request *request, const char *topic, double seconds)
{
    if (seconds <= 0)
        return false;
    struct wait *wait = wait_of(request);
    uint64_t now_ms = uv_now(wait->topics->loop);
    if (!wait->deadline_ms)
        wait->deadline_ms = now_ms + (uint64_t)(seconds * 1000);
    if (now_ms >= wait->deadline_ms)
        return false;

    GQueue *queue = g_hash_table_lookup(wait->topics->sleepers, topic);
    if (!queue) {
        queue = g_new0(GQueue, 1);
        g_hash_table_insert(wait->topics->sleepers, g_strdup(topic), queue);
    }
    g_queue_push_tail_link(queue, &wait->link);
    wait->topic = g_strdup(topic);
    uv_timer_start(&wait->timer, on_deadline, wait->deadline_ms - now_ms, 0);
    suspend(wait);
    return true;
}

void wait_restart_clock(struct request *request)
{
    wait_of(request)->deadline_ms = 0;
}

static void do_work(void *context)
{
    struct wait *wait = context;
    wait->work(wait->request);
}

static void after_work(void *wait)
{
    resume(wait);
}

static void wait_in_lane(struct request *request, struct lane *lane, int64_t owner,
                         void (*work)(struct request *request))
{
    struct wait *wait = wait_of(request);
    wait->work = work;
    wait->lane = lane;
    wait->owner = owner;
    suspend(wait);
}

void wait_start_work(struct request *request)
{
    struct wait *wait = request->wait;
    if (wait->lane)
        lane_add(g_steal_pointer(&wait->lane),
                 (struct lane_task){wait->owner, do_work, after_work, wait});
}

int wait_for_work(struct request *request, void (*work)(struct request *request))
{
    wait_in_lane(request, request->server->topics->disk_lane, (intptr_t)request, work);
    return 0;
}

void wait_for_costly_work(struct request *request, void (*work)(struct request *request))
{
    wait_in_lane(request, request->server->topics->costly_lane, (intptr_t)request, work);
}

bool wait_costly_work_is_full(const struct request *request)
{
    return lane_count_tasks(request->server->topics->costly_lane) >= COSTLY_QUEUE_LENGTH;
}

void wait_for_long_work(struct request *request, void (*work)(struct request *request))
{
    wait_in_lane(request, request->server->topics->long_lane, request->user.id, work);
}

bool wait_is_sleeping(const struct request *request)
{
    return request->wait && request->wait->sleeping;
}

bool wait_has_slept(const struct request *request)
{
    return request->wait != NULL;
}

bool wait_client_is_gone(const struct request *request)
{
    struct pollfd client = {.fd = request_socket(request), .events = POLLRDHUP};
    return poll(&client, 1, 0) > 0;
}

static void on_timer_closed(uv_handle_t *timer)
{
    g_free(timer->data);
}

void wait_free(struct wait *wait)
{
    uv_close((uv_handle_t *)&wait->timer, on_timer_closed);
}

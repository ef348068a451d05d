#include "server/http/wait.h"

#include <poll.h>

#include "server/http/lane.h"

enum {
    DISK_THREADS = 4,
    COSTLY_THREADS = 2,
    LONG_THREADS = 4,
    COSTLY_QUEUE_LENGTH = 2048,
    /* A client that has left holds its connection until its wait is over. */
};

struct waits {
    struct lane *disk_lane, *costly_lane, *long_lane;
    resume_handler *on_resume;
    void *context;
};

struct wait {
    struct sleeper sleeper;
    struct request *request;
    struct server *server;
    bool sleeping;
    uv_timer_t timer;
    uint64_t deadline_ms; /* 0 before the first wait. */
    void (*work)(struct request *request);
    struct lane *lane; /* Until the work is in it. */
    int64_t owner;
};

struct waits *waits_new(uv_loop_t *loop, resume_handler *on_resume, void *context)
{
    /* libuv reads this when it is first given work. */
    g_autofree char *threads = g_strdup_printf("%d", DISK_THREADS + COSTLY_THREADS + LONG_THREADS);
    g_setenv("UV_THREADPOOL_SIZE", threads, true);
    struct waits *waits = g_new(struct waits, 1);
    *waits = (struct waits){
        .disk_lane = lane_new(loop, DISK_THREADS),
        .costly_lane = lane_new(loop, COSTLY_THREADS),
        .long_lane = lane_new(loop, LONG_THREADS),
        .on_resume = on_resume,
        .context = context,
    };
    return waits;
}

void waits_free(struct waits *waits)
{
    lane_free(waits->disk_lane);
    lane_free(waits->costly_lane);
    lane_free(waits->long_lane);
    g_free(waits);
}

void waits_drain(struct server *server)
{
    lane_drain(server->waits->long_lane);
    lane_drain(server->waits->costly_lane);
    lane_drain(server->waits->disk_lane);
    topics_wake_all(server->topics);
}

static void suspend(struct wait *wait)
{
    wait->sleeping = true;
    MHD_suspend_connection(wait->request->connection);
}

static void resume(struct wait *wait)
{
    const struct waits *waits = wait->server->waits;
    wait->sleeping = false;
    MHD_resume_connection(wait->request->connection);
    waits->on_resume(waits->context, wait->request->connection);
}

static void on_wake(struct sleeper *sleeper)
{
    struct wait *wait = (struct wait *)sleeper;
    uv_timer_stop(&wait->timer);
    resume(wait);
}

static void on_deadline(uv_timer_t *timer)
{
    struct wait *wait = timer->data;
    topics_wake_sleeper(wait->server->topics, &wait->sleeper);
}

static struct wait *wait_of(struct request *request)
{
    if (!request->wait) {
        struct wait *wait = g_new(struct wait, 1);
        *wait = (struct wait){.request = request, .server = request->server};
        uv_timer_init(wait->server->loop, &wait->timer);
        wait->timer.data = wait;
        request->wait = wait;
    }
    return request->wait;
}

bool wait_for_topic(struct request *request, const char *topic, double seconds)
{
    if (seconds <= 0)
        return false;
    struct wait *wait = wait_of(request);
    uint64_t now_ms = uv_now(wait->server->loop);
    if (!wait->deadline_ms)
        wait->deadline_ms = now_ms + (uint64_t)(MIN(seconds, WAIT_LIMIT_S) * 1000);
    if (now_ms >= wait->deadline_ms)
        return false;

    wait->sleeper = (struct sleeper){.user_id = request->user.id, .wake = on_wake};
    topics_add(wait->server->topics, topic, &wait->sleeper);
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
    wait_in_lane(request, request->server->waits->disk_lane, (intptr_t)request, work);
    return 0;
}

void wait_for_costly_work(struct request *request, void (*work)(struct request *request))
{
    wait_in_lane(request, request->server->waits->costly_lane, (intptr_t)request, work);
}

bool wait_costly_work_is_full(const struct request *request)
{
    return lane_count_tasks(request->server->waits->costly_lane) >= COSTLY_QUEUE_LENGTH;
}

void wait_for_long_work(struct request *request, void (*work)(struct request *request))
{
    wait_in_lane(request, request->server->waits->long_lane, request->user.id, work);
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

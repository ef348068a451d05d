#include "server/http/lane.h"

#include <glib.h>
#include <stdbool.h>

struct lane {
    uv_loop_t *loop;
    unsigned free_threads;
    unsigned task_count;
    bool is_draining;
    GHashTable *lines; /* From an owner to a line, which is never empty. */
    GQueue ready;      /* The lines that have nothing running, in turn. */
};

/* One owner's tasks. The first is the one that runs. */
struct line {
    struct lane *lane;
    int64_t owner;
    GQueue tasks;
    const struct lane_task *running;
    uv_work_t work;
};

struct lane *lane_new(uv_loop_t *loop, unsigned thread_count)
{
    struct lane *lane = g_new(struct lane, 1);
    *lane = (struct lane){
        .loop = loop,
        .free_threads = thread_count,
        .lines = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free),
    };
    return lane;
}

static void run_first(uv_work_t *work)
{
    const struct line *line = work->data;
    if (line->running)
        line->running->work(line->running->context);
}

static void start_next(struct lane *lane);

static void after_first(uv_work_t *work, int status G_GNUC_UNUSED)
{
    struct line *line = work->data;
    struct lane *lane = line->lane;
    g_autofree struct lane_task *task = g_queue_pop_head(&line->tasks);
    if (g_queue_is_empty(&line->tasks))
        g_hash_table_remove(lane->lines, &line->owner);
    else
        g_queue_push_tail(&lane->ready, line);
    lane->task_count--;
    lane->free_threads++;
    start_next(lane);
    task->done(task->context);
}

static void start_next(struct lane *lane)
{
    if (lane->free_threads == 0 || g_queue_is_empty(&lane->ready))
        return;
    struct line *line = g_queue_pop_head(&lane->ready);
    line->running = lane->is_draining ? NULL : g_queue_peek_head(&line->tasks);
    lane->free_threads--;
    uv_queue_work(lane->loop, &line->work, run_first, after_first);
}

void lane_add(struct lane *lane, struct lane_task task)
{
    struct line *line = g_hash_table_lookup(lane->lines, &task.owner);
    if (!line) {
        line = g_new(struct line, 1);
        *line = (struct line){.lane = lane, .owner = task.owner, .work.data = line};
        g_hash_table_insert(lane->lines, &line->owner, line);
        g_queue_push_tail(&lane->ready, line);
    }
    g_queue_push_tail(&line->tasks, g_memdup2(&task, sizeof task));
    lane->task_count++;
    start_next(lane);
}

unsigned lane_count_tasks(const struct lane *lane)
{
    return lane->task_count;
}

void lane_drain(struct lane *lane)
{
    lane->is_draining = true;
    while (lane->task_count > 0)
        uv_run(lane->loop, UV_RUN_ONCE);
}

void lane_free(struct lane *lane)
{
    g_hash_table_unref(lane->lines);
    g_free(lane);
}

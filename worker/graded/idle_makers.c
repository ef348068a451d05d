#include "worker/graded/idle_makers.h"

enum {
    IDLE_LIMIT = 4,
};

struct idle_makers {
    GMutex lock;
    GQueue makers; /* The one used last is the head. */
};

struct idle_makers *idle_makers_new(void)
{
    struct idle_makers *idle = g_new0(struct idle_makers, 1);
    g_mutex_init(&idle->lock);
    return idle;
}

void idle_makers_free(struct idle_makers *idle)
{
    g_queue_clear_full(&idle->makers, (GDestroyNotify)case_maker_stop);
    g_mutex_clear(&idle->lock);
    g_free(idle);
}

struct case_maker *idle_makers_take(struct idle_makers *idle, const struct problem *problem)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&idle->lock);
    for (GList *link = idle->makers.head; link; link = link->next) {
        struct case_maker *maker = link->data;
        if (case_maker_serves(maker, problem)) {
            g_queue_delete_link(&idle->makers, link);
            return maker;
        }
    }
    return NULL;
}

void idle_makers_add(struct idle_makers *idle, struct case_maker *maker)
{
    g_mutex_lock(&idle->lock);
    g_queue_push_head(&idle->makers, maker);
    struct case_maker *oldest =
        idle->makers.length > IDLE_LIMIT ? g_queue_pop_tail(&idle->makers) : NULL;
    g_mutex_unlock(&idle->lock);
    g_clear_pointer(&oldest, case_maker_stop);
}

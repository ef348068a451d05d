#include "kernels/model/threads/crew.h"
#include "kernels/model/execute/execute.h"

enum {
    BATCH_ORDERS = 32,
    /* About 8 MiB. Cores overlap only as far as the launching thread can run ahead. */
    PENDING_BATCH_LIMIT = 256,
};

struct batch {
    size_t count;
    struct order orders[BATCH_ORDERS];
};

/* One core's orders. At most one thread works on it at a time. */
struct track {
    struct core stand_in; /* What executors see, as the core itself has moved on. */
    struct core *core;
    GQueue batches;
    bool is_manned;
};

struct crew {
    GThreadPool *threads;
    struct track **tracks; /* By core. NULL for a core with no orders yet. */
    size_t core_count;
    struct track *open_track;
    struct batch *open_batch; /* Still the launching thread's own. */
    GMutex lock;              /* Guards the rest, and each track's batches. */
    GCond batch_done;
    size_t pending_batches;
};

static void execute_batch(struct track *track, const struct batch *batch)
{
    for (const struct order *order = batch->orders; order < batch->orders + batch->count; order++) {
        track->stand_in.registers = order->registers;
        track->stand_in.block = order->block;
        instruction_execute(&track->stand_in, &order->instruction, order->inspection);
    }
}

static void man_track(void *track_pointer, void *crew_pointer)
{
    struct track *track = track_pointer;
    struct crew *crew = crew_pointer;
    g_mutex_lock(&crew->lock);
    for (struct batch *batch; (batch = g_queue_pop_head(&track->batches));) {
        g_mutex_unlock(&crew->lock);
        execute_batch(track, batch);
        g_aligned_free(batch);
        g_mutex_lock(&crew->lock);
        /* The launching thread sleeps long and then issues much, so that it seldom has to wake. */
        if (--crew->pending_batches == PENDING_BATCH_LIMIT * 3 / 4)
            g_cond_signal(&crew->batch_done);
    }
    track->is_manned = false;
    g_mutex_unlock(&crew->lock);
}

struct crew *crew_new(unsigned threads, size_t core_count)
{
    struct crew *crew = g_new0(struct crew, 1);
    g_mutex_init(&crew->lock);
    g_cond_init(&crew->batch_done);
    crew->tracks = g_new0(struct track *, core_count);
    crew->core_count = core_count;
    /* A host program that forks later would wait for spare threads that it does not have. */
    g_thread_pool_set_max_unused_threads(0);
    crew->threads = g_thread_pool_new(man_track, crew, (int)threads, true, NULL);
    if (g_thread_pool_get_num_threads(crew->threads) > 0)
        return crew;
    crew_finish(crew);
    return NULL;
}

static void hand_over_open_batch(struct crew *crew)
{
    struct track *track = crew->open_track;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&crew->lock);
    g_queue_push_tail(&track->batches, g_steal_pointer(&crew->open_batch));
    if (!track->is_manned)
        g_thread_pool_push(crew->threads, track, NULL);
    track->is_manned = true;
    crew->pending_batches++;
    while (crew->pending_batches >= PENDING_BATCH_LIMIT)
        g_cond_wait(&crew->batch_done, &crew->lock);
}

static struct track *track_of(struct crew *crew, struct core *core)
{
    struct track **track = &crew->tracks[core->index];
    if (!*track) {
        *track = g_aligned_alloc(1, sizeof **track, _Alignof(struct track));
        **track = (struct track){.stand_in = *core, .core = core};
    }
    return *track;
}

struct order *crew_add(struct crew *crew, struct core *core)
{
    struct track *track = track_of(crew, core);
    if (crew->open_batch && (track != crew->open_track || crew->open_batch->count == BATCH_ORDERS))
        hand_over_open_batch(crew);
    if (!crew->open_batch) {
        crew->open_track = track;
        crew->open_batch = g_aligned_alloc(1, sizeof(struct batch), _Alignof(struct batch));
        crew->open_batch->count = 0;
    }
    return &crew->open_batch->orders[crew->open_batch->count++];
}

void crew_finish(struct crew *crew)
{
    if (crew->open_batch)
        hand_over_open_batch(crew);
    g_thread_pool_free(crew->threads, false, true);
    for (size_t i = 0; i < crew->core_count; i++) {
        struct track *track = crew->tracks[i];
        if (track)
            track->core->reduced = track->stand_in.reduced;
        g_aligned_free(track);
    }
    g_free(crew->tracks);
    g_cond_clear(&crew->batch_done);
    g_mutex_clear(&crew->lock);
    g_free(crew);
}

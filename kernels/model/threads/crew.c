#include "kernels/model/threads/crew.h"

#include <pthread.h>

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

/* GLib's locks would be invisible to ThreadSanitizer. */
struct crew {
    instruction_executor *execute;
    pthread_t threads[CREW_THREAD_LIMIT];
    unsigned thread_count;
    struct track **tracks; /* By core. NULL for a core with no orders yet. */
    size_t core_count;
    struct track *open_track;
    struct batch *open_batch; /* Still the launching thread's own. */
    pthread_mutex_t lock;     /* Guards the rest, and each track's batches. */
    pthread_cond_t has_work, has_room;
    GQueue waiting_tracks;
    size_t pending_batches;
    bool is_finishing;
};

static void execute_batch(const struct crew *crew, struct track *track, const struct batch *batch)
{
    for (const struct order *order = batch->orders; order < batch->orders + batch->count; order++) {
        track->stand_in.registers = order->registers;
        track->stand_in.block = order->block;
        crew->execute(&track->stand_in, &order->instruction, order->inspection);
    }
}

/* The caller holds the lock. */
static void work_off(struct crew *crew, struct track *track)
{
    for (struct batch *batch; (batch = g_queue_pop_head(&track->batches));) {
        pthread_mutex_unlock(&crew->lock);
        execute_batch(crew, track, batch);
        g_aligned_free(batch);
        pthread_mutex_lock(&crew->lock);
        /* The launching thread sleeps long and then issues much, so that it seldom has to wake. */
        if (--crew->pending_batches == PENDING_BATCH_LIMIT * 3 / 4)
            pthread_cond_signal(&crew->has_room);
    }
    track->is_manned = false;
}

static void *work(void *pointer)
{
    struct crew *crew = pointer;
    pthread_mutex_lock(&crew->lock);
    while (crew->waiting_tracks.length > 0 || !crew->is_finishing) {
        if (crew->waiting_tracks.length > 0)
            work_off(crew, g_queue_pop_head(&crew->waiting_tracks));
        else
            pthread_cond_wait(&crew->has_work, &crew->lock);
    }
    pthread_mutex_unlock(&crew->lock);
    return NULL;
}

struct crew *crew_new(unsigned threads, size_t core_count, instruction_executor *execute)
{
    struct crew *crew = g_new(struct crew, 1);
    *crew = (struct crew){.execute = execute,
                          .tracks = g_new0(struct track *, core_count),
                          .core_count = core_count,
                          .lock = PTHREAD_MUTEX_INITIALIZER,
                          .has_work = PTHREAD_COND_INITIALIZER,
                          .has_room = PTHREAD_COND_INITIALIZER};
    while (crew->thread_count < threads &&
           pthread_create(&crew->threads[crew->thread_count], NULL, work, crew) == 0)
        crew->thread_count++;
    if (crew->thread_count == 0)
        g_clear_pointer(&crew, crew_finish);
    return crew;
}

bool crew_has_worked_for(const struct crew *crew, const struct core *core)
{
    return crew->tracks[core->index];
}

static void hand_over_open_batch(struct crew *crew)
{
    struct track *track = crew->open_track;
    pthread_mutex_lock(&crew->lock);
    g_queue_push_tail(&track->batches, g_steal_pointer(&crew->open_batch));
    if (!track->is_manned) {
        g_queue_push_tail(&crew->waiting_tracks, track);
        pthread_cond_signal(&crew->has_work);
    }
    track->is_manned = true;
    crew->pending_batches++;
    while (crew->pending_batches >= PENDING_BATCH_LIMIT)
        pthread_cond_wait(&crew->has_room, &crew->lock);
    pthread_mutex_unlock(&crew->lock);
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
    pthread_mutex_lock(&crew->lock);
    crew->is_finishing = true;
    pthread_cond_broadcast(&crew->has_work);
    pthread_mutex_unlock(&crew->lock);
    for (unsigned i = 0; i < crew->thread_count; i++)
        pthread_join(crew->threads[i], NULL);
    for (size_t i = 0; i < crew->core_count; i++) {
        struct track *track = crew->tracks[i];
        if (track)
            track->core->reduced = track->stand_in.reduced;
        g_aligned_free(track);
    }
    g_free(crew->tracks);
    g_free(crew);
}

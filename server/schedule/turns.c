#include "server/schedule/turns.h"

#include <string.h>

enum {
    /* A larger pool counts as having this many slots, which only shortens the longest wait. */
    REMEMBERED_ENDS = 64,
    /* Every waiting learner asks for their place, so a long lane is only sampled. */
    SAMPLED_LINES = 256,
};

/* Moments are counts of `struct turns`' own. */
struct owner {
    int64_t id;
    struct turn_standing standing;
    int64_t served_at; /* When a job of theirs last started or ended. */
    GArray *ends;      /* When their latest jobs ended, oldest first. */
    GSList *lines;
};

/* The lines of one class and target. Its strings are interned. */
struct lane {
    int priority;
    struct target target;
    GPtrArray *lines;   /* Least use first. */
    GPtrArray *by_wait; /* The same lines, longest wait first. */
};

struct line {
    struct owner *owner;
    const struct entry *head;
    GPtrArray *entries; /* Oldest first, and never empty. */
    struct lane *lane;
};

struct entry {
    struct turn turn; /* First, so that a turn leads back to its entry. */
    int64_t queued_at;
    struct line *line;
};

struct turns {
    int running_limit;
    int64_t now;
    GHashTable *owners;  /* By id. */
    GHashTable *entries; /* By their job's id. */
    GPtrArray *lanes;
};

static void line_free(struct line *line)
{
    g_ptr_array_unref(line->entries);
    g_free(line);
}

static void lane_free(void *data)
{
    struct lane *lane = data;
    for (guint i = 0; i < lane->lines->len; i++)
        line_free(lane->lines->pdata[i]);
    g_ptr_array_unref(lane->lines);
    g_ptr_array_unref(lane->by_wait);
    g_free(lane);
}

static void owner_free(void *data)
{
    struct owner *owner = data;
    g_array_unref(owner->ends);
    g_slist_free(owner->lines);
    g_free(owner);
}

struct turns *turns_new(int running_limit)
{
    struct turns *turns = g_new(struct turns, 1);
    *turns = (struct turns){
        .running_limit = running_limit,
        .owners = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, owner_free),
        .entries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .lanes = g_ptr_array_new_with_free_func(lane_free),
    };
    return turns;
}

void turns_free(struct turns *turns)
{
    g_ptr_array_unref(turns->lanes);
    g_hash_table_unref(turns->entries);
    g_hash_table_unref(turns->owners);
    g_free(turns);
}

static int64_t waits_since(const struct line *line)
{
    return MAX(line->head->queued_at, line->owner->served_at);
}

static bool has_waited_longer(const struct line *line, const struct line *other)
{
    if (line->lane->priority != other->lane->priority)
        return line->lane->priority > other->lane->priority;
    return waits_since(line) < waits_since(other);
}

static bool has_used_less(const struct line *line, const struct line *other)
{
    double use = line->owner->standing.use;
    double other_use = other->owner->standing.use;
    return use == other_use ? line->head->turn.number < other->head->turn.number : use < other_use;
}

static void insert_sorted(GPtrArray *lines, struct line *line,
                          bool (*precedes)(const struct line *line, const struct line *other))
{
    guint low = 0;
    for (guint high = lines->len; low < high;) {
        guint middle = low + (high - low) / 2;
        if (precedes(line, lines->pdata[middle]))
            high = middle;
        else
            low = middle + 1;
    }
    g_ptr_array_insert(lines, (gint)low, line);
}

/* It follows each change of a line or its owner. A line that has become empty leaves the lane. */
static void sort_line(struct line *line)
{
    g_ptr_array_remove(line->lane->lines, line);
    g_ptr_array_remove(line->lane->by_wait, line);
    if (line->entries->len == 0)
        return;
    line->head = line->entries->pdata[0];
    insert_sorted(line->lane->lines, line, has_used_less);
    insert_sorted(line->lane->by_wait, line, has_waited_longer);
}

static struct owner *provide_owner(struct turns *turns, int64_t id)
{
    struct owner *owner = g_hash_table_lookup(turns->owners, &id);
    if (!owner) {
        owner = g_new(struct owner, 1);
        *owner = (struct owner){.id = id, .ends = g_array_new(false, false, sizeof(int64_t))};
        g_hash_table_insert(turns->owners, &owner->id, owner);
    }
    return owner;
}

void turns_set_standing(struct turns *turns, int64_t user_id, struct turn_standing standing)
{
    struct owner *owner = provide_owner(turns, user_id);
    if (standing.running != owner->standing.running)
        owner->served_at = ++turns->now;
    if (standing.running < owner->standing.running)
        g_array_append_val(owner->ends, turns->now);
    if (owner->ends->len > REMEMBERED_ENDS)
        g_array_remove_index(owner->ends, 0);
    owner->standing = standing;
    for (const GSList *link = owner->lines; link; link = link->next)
        sort_line(link->data);
}

static struct lane *provide_lane(struct turns *turns, int priority, struct target wanted)
{
    struct target target = {wanted.backend, g_intern_string(wanted.soc),
                            g_intern_string(wanted.toolkit)};
    for (guint i = 0; i < turns->lanes->len; i++) {
        struct lane *lane = turns->lanes->pdata[i];
        if (lane->priority == priority && lane->target.backend == target.backend &&
            lane->target.soc == target.soc && lane->target.toolkit == target.toolkit)
            return lane;
    }
    struct lane *lane = g_new(struct lane, 1);
    *lane = (struct lane){priority, target, g_ptr_array_new(), g_ptr_array_new()};
    g_ptr_array_add(turns->lanes, lane);
    return lane;
}

static struct line *provide_line(struct owner *owner, struct lane *lane)
{
    for (const GSList *link = owner->lines; link; link = link->next)
        if (((struct line *)link->data)->lane == lane)
            return link->data;
    struct line *line = g_new(struct line, 1);
    *line = (struct line){.owner = owner, .entries = g_ptr_array_new(), .lane = lane};
    owner->lines = g_slist_prepend(owner->lines, line);
    return line;
}

static guint count_older(const struct line *line, int64_t number)
{
    guint count = line->entries->len;
    while (count > 0 && ((struct entry *)line->entries->pdata[count - 1])->turn.number >= number)
        count--;
    return count;
}

void turns_add(struct turns *turns, const struct turn *turn)
{
    struct lane *lane = provide_lane(turns, turn->priority, turn->target);
    struct line *line = provide_line(provide_owner(turns, turn->user_id), lane);
    char *id = g_strdup(turn->id);
    struct entry *entry = g_new(struct entry, 1);
    *entry = (struct entry){*turn, ++turns->now, line};
    entry->turn.id = id;
    entry->turn.target = lane->target;
    g_hash_table_insert(turns->entries, id, entry);
    g_ptr_array_insert(line->entries, (gint)count_older(line, turn->number), entry);
    sort_line(line);
}

void turns_remove(struct turns *turns, const char *id)
{
    struct entry *entry = g_hash_table_lookup(turns->entries, id);
    if (!entry)
        return;
    struct line *line = entry->line;
    struct lane *lane = line->lane;
    g_ptr_array_remove(line->entries, entry);
    g_hash_table_remove(turns->entries, id);
    sort_line(line);
    if (line->entries->len > 0)
        return;
    line->owner->lines = g_slist_remove(line->owner->lines, line);
    line_free(line);
    if (lane->lines->len == 0)
        g_ptr_array_remove_fast(turns->lanes, lane);
}

const struct turn *turns_find(const struct turns *turns, const char *id)
{
    return g_hash_table_lookup(turns->entries, id);
}

enum hindrance turns_hindrance(const struct turns *turns, const struct turn *turn, double rate)
{
    const struct turn_standing *standing = &((const struct entry *)turn)->line->owner->standing;
    double claim_us = turn->device_us * rate;
    if (standing->running >= turns->running_limit)
        return HINDRANCE_RUNNING_LIMIT;
    return claim_us > MAX(standing->spare_us, 0) ? HINDRANCE_CARD_HOURS : HINDRANCE_NONE;
}

static bool is_ready(const struct turns *turns, const struct line *line, struct vacancy vacancy)
{
    return turns_hindrance(turns, &line->head->turn, vacancy.rate) == HINDRANCE_NONE;
}

/* Returns the lines whose heads could start in the vacancy, up to `limit` of them. */
static GPtrArray *list_ready(const struct turns *turns, struct vacancy vacancy, guint limit)
{
    GPtrArray *ready = g_ptr_array_new();
    for (guint i = 0; i < turns->lanes->len; i++) {
        const struct lane *lane = turns->lanes->pdata[i];
        guint count = offer_meets(vacancy.offer, lane->target) ? lane->lines->len : 0;
        for (guint k = 0; k < count && ready->len < limit; k++) {
            struct line *line = lane->lines->pdata[k];
            if (is_ready(turns, line, vacancy))
                g_ptr_array_add(ready, line);
        }
    }
    return ready;
}

bool turns_have_work(const struct turns *turns, struct vacancy vacancy)
{
    g_autoptr(GPtrArray) ready = list_ready(turns, vacancy, 1);
    return ready->len > 0;
}

int64_t turns_count_startable(const struct turns *turns, struct vacancy vacancy)
{
    g_autoptr(GPtrArray) ready = list_ready(turns, vacancy, G_MAXUINT);
    g_autoptr(GHashTable) counted_by_owner = g_hash_table_new(NULL, NULL);
    int64_t total = 0;
    for (guint i = 0; i < ready->len; i++) {
        const struct line *line = ready->pdata[i];
        int counted = GPOINTER_TO_INT(g_hash_table_lookup(counted_by_owner, line->owner));
        int room = turns->running_limit - line->owner->standing.running - counted;
        int count = MIN((int)line->entries->len, room);
        g_hash_table_insert(counted_by_owner, line->owner, GINT_TO_POINTER(counted + count));
        total += count;
    }
    return total;
}

/* Of the lines whose heads could start in the vacancy, it is one of the highest class. */
static const struct line *find_longest_wait(const struct turns *turns, struct vacancy vacancy)
{
    const struct line *longest = NULL;
    for (guint i = 0; i < turns->lanes->len; i++) {
        const struct lane *lane = turns->lanes->pdata[i];
        guint count = offer_meets(vacancy.offer, lane->target) ? lane->by_wait->len : 0;
        for (guint k = 0; k < count; k++) {
            const struct line *line = lane->by_wait->pdata[k];
            if (longest && !has_waited_longer(line, longest))
                break;
            if (is_ready(turns, line, vacancy))
                longest = line;
        }
    }
    return longest;
}

/* Tells whether `count` or more of the owner's jobs have held a slot since that moment. */
static bool has_had_jobs(const struct owner *owner, int64_t count, int64_t since)
{
    int64_t ended = count - owner->standing.running;
    return ended <= 0 || (ended <= owner->ends->len &&
                          g_array_index(owner->ends, int64_t, owner->ends->len - ended) > since);
}

const struct turn *turns_pick(const struct turns *turns, struct vacancy vacancy)
{
    const struct line *longest = find_longest_wait(turns, vacancy);
    if (!longest)
        return NULL;
    int64_t allowed_jobs = MIN(vacancy.slot_count, REMEMBERED_ENDS);
    const struct line *best = longest;
    for (guint i = 0; i < turns->lanes->len; i++) {
        const struct lane *lane = turns->lanes->pdata[i];
        if (lane->priority != longest->lane->priority || !offer_meets(vacancy.offer, lane->target))
            continue;
        for (guint k = 0; k < lane->lines->len && has_used_less(lane->lines->pdata[k], best); k++) {
            const struct line *line = lane->lines->pdata[k];
            if (is_ready(turns, line, vacancy) &&
                (line->owner == longest->owner ||
                 !has_had_jobs(line->owner, allowed_jobs, waits_since(longest))))
                best = line;
        }
    }
    return &best->head->turn;
}

static bool lanes_compete(const struct lane *lane, const struct lane *other)
{
    enum backend_kind backend = lane->target.backend;
    return !backend || !other->target.backend || backend == other->target.backend;
}

static int64_t count_ahead(const struct line *other, const struct entry *entry, guint own_ahead)
{
    const struct line *line = entry->line;
    if (other->lane->priority > line->lane->priority)
        return other->entries->len;
    if (other->owner == line->owner)
        return count_older(other, entry->turn.number);
    guint rounds = own_ahead + has_used_less(other, line);
    return rounds <= 1 ? rounds : MIN(other->entries->len, rounds);
}

int64_t turns_place(const struct turns *turns, const struct turn *turn)
{
    const struct entry *entry = (const struct entry *)turn;
    const struct lane *own = entry->line->lane;
    guint own_ahead = count_older(entry->line, turn->number);
    int64_t place = 1 + own_ahead;
    for (guint i = 0; i < turns->lanes->len; i++) {
        const struct lane *lane = turns->lanes->pdata[i];
        if (lane->priority < own->priority || !lanes_compete(lane, own))
            continue;
        guint stride = lane->lines->len / SAMPLED_LINES + 1;
        for (guint k = 0; k < lane->lines->len; k += stride) {
            const struct line *other = lane->lines->pdata[k];
            if (other != entry->line)
                place += MIN(stride, lane->lines->len - k) * count_ahead(other, entry, own_ahead);
        }
    }
    return place;
}

/* Each byte remembers its last writer, and the first reader that is not known to be over. */
#include "kernels/model/check/races.h"

#include <string.h>

#include "kernels/model/check/place.h"
#include "kernels/model/check/state.h"
#include "kernels/model/threads/backlog.h"

enum {
    EARLY_READ_LIMIT = 4096,
};

/* The latest store, as far as it has yet to be judged. */
static struct {
    struct global_tensor *tensor; /* NULL if there is none. */
    const struct core *core;
    struct npu_site site;
    union visit writer;
    bool is_certain;
    GArray *ranges;
    GByteArray *old_bytes; /* Of one range after another. */
} store;

/* A core has looked at an integer that another wrote, as a hand-made barrier or lock does. */
static bool cores_signal;

void races_begin_launch(void)
{
    cores_signal = false;
    store.tensor = NULL;
    if (!store.ranges) {
        store.ranges = g_array_new(false, false, sizeof(struct range));
        store.old_bytes = g_byte_array_new();
    }
}

/* Cuts the range short where the map's value changes, and returns that value. */
static uint64_t first_value(const struct range_map *map, struct range *range)
{
    struct piece piece = {0};
    if (range_map_surely_holds(map, *range, map->recent.value))
        return map->recent.value;
    if (map->pages && range_map_next(map, *range, &piece))
        range->end = piece.range.end;
    return piece.value;
}

static union visit first_visit(const struct range_map *map, struct range *range)
{
    return (union visit){first_value(map, range)};
}

static enum severity severity_for(const struct core *core)
{
    return cores_signal || core->checks->known.follows_polling ? SEVERITY_WARNING : SEVERITY_ERROR;
}

/* A block's cube core and vector cores may have one number. */
static const char *side_of(union visit visit)
{
    const struct core *core = scheduler_core_at(visit.core);
    return core->is_vector || core->launch->kind == NPU_KERNEL_CUBE ? "" : " (AIC)";
}

static void add_remedy(struct message *message, union visit one, union visit other)
{
    if (!message)
        return;
    const struct core *a = scheduler_core_at(one.core), *b = scheduler_core_at(other.core);
    struct message remedy;
    if (a->is_cube == b->is_cube)
        MESSAGE_SET(&remedy, " Call SyncAll between the two.", "请在两者之间调用 SyncAll。");
    else if (a->drives_cube || b->drives_cube)
        MESSAGE_SET(&remedy,
                    " Ask an asynchronous Matmul call for a wait, and call WaitIterateAll or "
                    "WaitIterateBatch. Another vector core then needs SyncAll.",
                    "异步调用 Matmul 时请要求等待，并调用 WaitIterateAll 或 WaitIterateBatch。"
                    "其他 Vector 核此后还需要 SyncAll。");
    else
        MESSAGE_SET(&remedy,
                    " Put CrossCoreSetFlag after the first, on the pipe that it uses, and "
                    "CrossCoreWaitFlag before the second.",
                    "请在前一次访问之后，在它所用的流水上调用 CrossCoreSetFlag，"
                    "并在后一次访问之前调用 CrossCoreWaitFlag。");
    g_strlcat(message->en, remedy.en, sizeof message->en);
    g_strlcat(message->zh, remedy.zh, sizeof message->zh);
}

#define NAMES(visit) (unsigned)(visit).block, side_of(visit)

static void describe_read(struct message *message, const struct global_tensor *tensor,
                          struct range range, union visit reader, union visit writer)
{
    MESSAGE_AT(message, place_in_tensor(tensor, range),
               "Block %2$u%3$s reads %1$s, which block %4$u%5$s writes at line %6$u, and either "
               "may come first.",
               "block %2$u%3$s 读取%1$s，而 block %4$u%5$s 在第 %6$u 行写入这些数据，"
               "两者的先后不确定。",
               NAMES(reader), NAMES(writer), (unsigned)writer.line);
    add_remedy(message, reader, writer);
}

static bool could_be_signal(enum npu_dtype dtype)
{
    return dtype == NPU_INT32 || dtype == NPU_UINT32 || dtype == NPU_INT64 || dtype == NPU_UINT64;
}

static union visit visit_of(const struct step *step)
{
    return order_visit(step->core, step->instruction->pipe, step->instruction->site);
}

void races_find_in_read(GArray *doubts, const struct step *step, const struct footprint *footprint,
                        struct range range)
{
    const struct core *core = step->core;
    bool is_integer = could_be_signal(footprint->operand->tensor.dtype);
    footprint->tensor->is_read_by_scalars |= step->instruction->operation == NPU_OP_GetValue;
    if (!footprint->tensor->writers.pages || step_is_atomic(step) ||
        step->instruction->route == ROUTE_UNCACHED)
        return;
    for (struct piece piece = {0}; range_map_next(&footprint->tensor->writers, range, &piece);) {
        union visit writer = {piece.value};
        if (!order_races(core, writer))
            continue;
        cores_signal |= is_integer && !core_is_confined(core);
        struct message *message;
        struct piece doubt = {piece.range,
                              origins_count(step, footprint, piece.range, FINDING_CORE_RACE,
                                            severity_for(core), &message)};
        describe_read(message, footprint->tensor, piece.range, visit_of(step), writer);
        if (origins_get(doubt.value))
            origins_get(doubt.value)->could_be_signal = is_integer;
        g_array_append_val(doubts, doubt);
    }
}

void races_follow_scalar_read(const struct origin *origin)
{
    cores_signal |= origin->could_be_signal;
}

void races_review(struct origin *origin)
{
    if (origin->kind == FINDING_CORE_RACE && cores_signal)
        origin->severity = SEVERITY_WARNING;
}

/*
 * Matrices and tables are read many times and in short pieces, which cost more to record than to
 * copy. A kernel that works in place soon writes there, and an input must not change at all.
 */
bool races_mind_short_read(struct global_tensor *tensor)
{
    return tensor->writers.pages ||
           (tensor->role != NPU_ARGUMENT_INPUT && tensor->early_reads++ < EARLY_READ_LIMIT);
}

/* Blank and raced bytes are left out, since they are doubts, which count only if they are used. */
void races_note_read(const struct core *core, union visit reader, enum npu_dtype dtype,
                     struct global_tensor *tensor, struct range all)
{
    reader.could_be_signal = could_be_signal(dtype);
    for (struct range run = all; run.start < all.end; run = (struct range){run.end, all.end}) {
        union visit earlier = first_visit(&tensor->readers, &run);
        union visit writer = first_visit(&tensor->writers, &run);
        reader.was_passed =
            writer.exists && (writer.core != reader.core || reader.pipe == NPU_PIPE_S);
        if (!order_races(core, earlier) && !order_races(core, writer) &&
            first_value(&tensor->contents, &run) != CONTENT_BLANK)
            range_map_set(&tensor->readers, run, reader.value);
    }
}

static void note_reads(const struct step *step, const struct footprint *read)
{
    for (struct span span = {0}; span_next(&span, read->operand, 1) &&
                                 (read->is_dense || races_mind_short_read(read->tensor));)
        races_note_read(step->core, visit_of(step), read->operand->tensor.dtype, read->tensor,
                        range_overlap(operand_range(read->operand, &span), read->bounds));
}

/* A read of blank memory was a race, if another core then writes there. */
static void note_write(const struct core *core, struct npu_site site, struct global_tensor *tensor,
                       struct range range, union visit writer)
{
    range_map_set(&tensor->writers, range, writer.value);
    tensor->last_write = site;
    tensor->last_writing_block = core_block_index(core);
    struct origin *origin;
    for (uint64_t content = CONTENT_FIRST_ORIGIN; (origin = origins_get(content)); content++) {
        if (origin->tensor == tensor && origin->kind == FINDING_UNINITIALIZED &&
            !origin->is_uncached && !writer.is_atomic && range_meets(origin->range, range) &&
            order_races(core, origin->visit)) {
            origin->kind = FINDING_CORE_RACE;
            origin->severity = SEVERITY_ERROR;
            describe_read(&origin->message, tensor, range_overlap(origin->range, range),
                          origin->visit, writer);
        }
    }
}

struct range races_cache_lines(struct range range)
{
    return (struct range){range.start - (uintptr_t)range.start % CACHE_LINE_BYTES,
                          range.end + -(uintptr_t)range.end % CACHE_LINE_BYTES};
}

void races_note_scalar_writes(const struct core *core, struct npu_site site,
                              struct global_tensor *tensor, struct range range)
{
    union visit writer = order_visit(core, NPU_PIPE_S, site);
    range_map_set(&tensor->cache_writers, races_cache_lines(range), writer.value);
    note_write(core, site, tensor, range, writer);
}

/* One run of each map, so that finely divided memory costs no more to search. */
struct range races_undisputed_start(const struct core *core, const struct global_tensor *tensor,
                                    struct range range, bool writes)
{
    bool is_disputed = order_races(core, first_visit(&tensor->writers, &range)) ||
                       order_races(core, first_visit(&tensor->cache_writers, &range)) ||
                       (writes && order_races(core, first_visit(&tensor->readers, &range)));
    return is_disputed ? (struct range){0} : range;
}

static struct message *count_race(bool is_sure)
{
    return report_count(store.core, store.site, FINDING_CORE_RACE,
                        is_sure ? severity_for(store.core) : SEVERITY_WARNING);
}

static void report_writes(struct range shared, union visit other, bool differs)
{
    if (!differs) {
        MESSAGE_AT(
            count_race(false), place_in_tensor(store.tensor, shared),
            "Block %2$u%3$s writes %1$s, as block %4$u%5$s does at line %6$u. The result is "
            "the same in either order, but the work is done twice. Give each block its own "
            "part, by GetBlockIdx.",
            "block %2$u%3$s 写入%1$s，block %4$u%5$s 也在第 %6$u 行写入这里。"
            "两者的先后不影响结果，但工作重复了。请用 GetBlockIdx 给每个 block 分配各自的部分。",
            NAMES(store.writer), NAMES(other), (unsigned)other.line);
        return;
    }
    /* Nothing may ever read this part of a workspace. */
    struct message *message = count_race(store.tensor->role != NPU_ARGUMENT_WORKSPACE);
    MESSAGE_AT(message, place_in_tensor(store.tensor, shared),
               "Block %2$u%3$s writes %1$s, where block %4$u%5$s writes other values at line %6$u, "
               "and either may come last. Give each block its own part, with DataCopyPad for an "
               "unaligned end, or order the writes.",
               "block %2$u%3$s 写入%1$s，而 block %4$u%5$s 在第 %6$u 行向这里写入不同的值，"
               "两者的先后不确定。请让每个 block 只写自己的部分（结尾不对齐时用 DataCopyPad），"
               "或确定两次写入的先后。",
               NAMES(store.writer), NAMES(other), (unsigned)other.line);
    add_remedy(message, store.writer, other);
}

/*
 * A read may stray past its core's part, or fetch a tile too many, and not use those bytes. It
 * surely uses the place where it starts, and a whole store's worth of what it was passed.
 */
static bool is_surely_used(struct range read, struct range stored, union visit reader)
{
    bool is_whole = range_holds(read, stored) && store.writer.pipe != NPU_PIPE_S;
    if (is_whole && reader.was_passed)
        return true;
    struct range before = {read.start - 1, read.start};
    bool starts_here = !order_races(store.core, first_visit(&store.tensor->readers, &before));
    /* Kernels print what an output holds before they have written it. */
    bool is_picked = reader.pipe == NPU_PIPE_S &&
                     (reader.was_passed || store.tensor->role == NPU_ARGUMENT_INPUT);
    /* The vendor's own kernels read a sum's first term while other cores may be adding to it. */
    return !reader.could_be_signal && !store.writer.is_atomic &&
           (is_picked || (starts_here && (is_whole || range_bytes(read) >= CACHE_LINE_BYTES)));
}

static void report_overwrite(struct range read, union visit reader, bool is_sure)
{
    struct message *message = count_race(is_sure);
    MESSAGE_AT(message, place_in_tensor(store.tensor, read),
               "Block %2$u%3$s overwrites %1$s, which block %4$u%5$s may not yet have read at line "
               "%6$u.",
               "block %2$u%3$s 改写%1$s时，block %4$u%5$s 在第 %6$u 行的读取可能还没有完成。",
               NAMES(store.writer), NAMES(reader), (unsigned)reader.line);
    add_remedy(message, store.writer, reader);
}

/* Each core writes a whole line of its own cache back, over what the other core stored. */
static void check_cache_line(struct range stored)
{
    const struct global_tensor *tensor = store.tensor;
    struct range line = range_overlap(races_cache_lines(stored), tensor->range);
    union visit other = first_visit(&tensor->cache_writers, &line);
    /* A core sees its own stores whatever the others do, so a table of its own notes is safe. */
    bool may_be_notes = tensor->role == NPU_ARGUMENT_UNKNOWN && tensor->is_read_by_scalars;
    if (order_races(store.core, other))
        MESSAGE_AT(count_race(!may_be_notes), place_in_tensor(tensor, line),
                   "Blocks %2$u and %3$u (line %4$u) both store scalars in %1$s, which are one "
                   "64-byte cache line, so either can wipe out the other's. Give each block whole "
                   "lines, or store with DataCopyPad.",
                   "block %2$u 和 block %3$u（第 %4$u 行）都用标量方式写入%1$s，"
                   "这些字节同属一个 64 字节的 Cache Line，彼此可能互相覆盖。"
                   "请让每个 block 独占整条 Cache Line，或改用 DataCopyPad 写出。",
                   (unsigned)store.writer.block, (unsigned)other.block, (unsigned)other.line);
}

static bool is_raced_write(union visit other)
{
    return order_races(store.core, other) && !(other.is_atomic && store.writer.is_atomic);
}

static void judge_range(struct range all, const uint8_t *old_bytes)
{
    bool is_scalar = store.writer.pipe == NPU_PIPE_S;
    if (!store.is_certain && memcmp(old_bytes, all.start, range_bytes(all)) == 0)
        return;
    for (struct range run = all; run.start < all.end; run = (struct range){run.end, all.end}) {
        union visit other = first_visit(&store.tensor->writers, &run);
        union visit reader = first_visit(&store.tensor->readers, &run);
        bool differs = memcmp(old_bytes + (run.start - all.start), run.start, range_bytes(run));
        if (is_raced_write(other))
            report_writes(run, other, differs);
        else if (differs && is_scalar)
            check_cache_line(run);
        if (differs && order_races(store.core, reader))
            report_overwrite(run, reader, is_surely_used(run, all, reader));
    }
    if (is_scalar)
        races_note_scalar_writes(store.core, store.site, store.tensor, all);
    else
        note_write(store.core, store.site, store.tensor, all, store.writer);
}

G_GNUC_NO_INLINE static void judge_store(void)
{
    backlog_await(store.core, NPU_GLOBAL, store.tensor->range.start);
    const uint8_t *old_bytes = store.old_bytes->data;
    for (guint i = 0; i < store.ranges->len; i++) {
        struct range range = g_array_index(store.ranges, struct range, i);
        judge_range(range, old_bytes);
        old_bytes += range_bytes(range);
    }
    store.tensor = NULL;
}

void races_settle_store(void)
{
    if (store.tensor)
        judge_store();
}

static bool is_disputed(const struct global_tensor *tensor, struct range all)
{
    for (struct range run = all; run.start < all.end; run = (struct range){run.end, all.end})
        if (is_raced_write(first_visit(&tensor->writers, &run)) ||
            order_races(store.core, first_visit(&tensor->readers, &run)))
            return true;
    return false;
}

static void check_store(const struct step *step, const struct footprint *footprint)
{
    const struct instruction *instruction = step->instruction;
    bool is_uncached = instruction->route == ROUTE_UNCACHED;
    store.core = step->core;
    store.site = instruction->site;
    store.writer = visit_of(step);
    store.writer.is_atomic = is_uncached || step_is_atomic(step);
    store.is_certain = step_surely_writes(step, footprint);
    for (struct span span = {0}; span_next(&span, footprint->operand, 1);) {
        struct range range =
            range_overlap(operand_range(footprint->operand, &span), footprint->bounds);
        if (is_uncached || range_bytes(range) == 0 ||
            (instruction->pipe != NPU_PIPE_S && !is_disputed(footprint->tensor, range))) {
            note_write(store.core, store.site, footprint->tensor, range, store.writer);
            continue;
        }
        if (!store.tensor) {
            g_array_set_size(store.ranges, 0);
            g_byte_array_set_size(store.old_bytes, 0);
        }
        store.tensor = footprint->tensor;
        backlog_await(store.core, NPU_GLOBAL, range.start);
        g_array_append_val(store.ranges, range);
        g_byte_array_append(store.old_bytes, range.start, range_bytes(range));
    }
}

void races_check(const struct step *step)
{
    const struct instruction *instruction = step->instruction;
    for (const struct footprint *at = step->footprints; at < step->footprints + step->count; at++) {
        if (!at->tensor)
            continue;
        if (at == step->footprints && at->operand->access & ACCESS_WRITE)
            check_store(step, at);
        else if (at->operand->access == ACCESS_READ && !step_is_atomic(step) &&
                 instruction->route != ROUTE_UNCACHED &&
                 instruction->operation != NPU_OP_DumpTensor)
            note_reads(step, at);
    }
}

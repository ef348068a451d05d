/*
 * Each byte remembers its last writer, and a core's epoch counts the barriers that it has passed.
 * Blocks that take turns on one core are one writer.
 */
#include "kernels/model/check/races.h"

#include <string.h>

#include "kernels/model/check/place.h"
#include "kernels/model/check/state.h"

enum {
    EPOCH_BITS = 18,
    LINE_BITS = 18,
};

/* The value of a range map, which for bytes that nobody has written is 0. */
union writer {
    uint64_t value;
    struct {
        uint64_t exists : 1, is_atomic : 1, core : 9, block : 17;
        uint64_t epoch : EPOCH_BITS, line : LINE_BITS;
    };
};

static struct {
    struct global_tensor *tensor; /* NULL if no store is pending. */
    const struct core *core;
    struct npu_site site;
    struct range range;
    uint64_t old_bytes;
    bool is_certain;
} scalar_write;

/* A core has looked at an integer that another wrote, as a hand-made barrier or lock does. */
static bool cores_signal;
static bool cores_use_flags;
static uint32_t latest_epoch;

void races_begin_launch(void)
{
    cores_signal = cores_use_flags = false;
    latest_epoch = 0;
    scalar_write.tensor = NULL;
}

void races_follow_signals(const struct core *core, const struct instruction *instruction)
{
    enum npu_operation operation = instruction->operation;
    struct core_checks *checks = core->checks;
    if (operation == NPU_OP_SyncAll || operation == NPU_OP_CrossCoreWaitFlag) {
        /* A flag orders only some cores. Past one, no two share an epoch, so none is accused. */
        cores_use_flags |= operation == NPU_OP_CrossCoreWaitFlag;
        checks->epoch = (cores_use_flags ? latest_epoch : checks->epoch) + 1;
        latest_epoch = MAX(latest_epoch, checks->epoch);
        checks->may_be_polling = false;
    }
    if ((operation == NPU_OP_DataCacheCleanAndInvalid && !core_is_confined(core)) ||
        instruction->route == ROUTE_UNCACHED)
        checks->may_be_polling = true;
}

static union writer writer_at(const struct core *core, struct npu_site site, bool is_atomic)
{
    return (union writer){.exists = true,
                          .is_atomic = is_atomic,
                          .core = core->index,
                          .block = core_block_index(core),
                          .epoch = core->checks->epoch,
                          .line = site.line};
}

static bool races_with(union writer other, unsigned core_index, uint32_t epoch)
{
    return other.exists && other.core != core_index && other.epoch == epoch % (1U << EPOCH_BITS);
}

const struct core *races_ordered_writer(const struct core *core, uint64_t value)
{
    union writer writer = {value};
    bool is_ordered = writer.exists && !races_with(writer, core->index, core->checks->epoch);
    return is_ordered ? scheduler_core_at(writer.core) : NULL;
}

/* A core that skips its cache may be signalling. In `cpu` mode that shows only as a flush. */
static enum severity severity_for(const struct core *core)
{
    return cores_signal || core->checks->may_be_polling ? SEVERITY_WARNING : SEVERITY_ERROR;
}

static void describe_read(struct message *message, const struct global_tensor *tensor,
                          struct range range, uint32_t block, union writer other)
{
    MESSAGE_AT(message, place_in_tensor(tensor, range),
               "Block %2$u reads %1$s, which block %3$u writes at line %4$u, and either may come "
               "first. Call SyncAll between the write and the read.",
               "block %2$u 读取%1$s，而 block %3$u 在第 %4$u 行写入这些数据，两者的先后不确定。"
               "请在写入和读取之间调用 SyncAll。",
               block, (unsigned)other.block, (unsigned)other.line);
}

static bool could_be_signal(const struct operand *operand)
{
    enum npu_dtype dtype = operand->tensor.dtype;
    return dtype == NPU_INT32 || dtype == NPU_UINT32 || dtype == NPU_INT64 || dtype == NPU_UINT64;
}

void races_find_in_read(GArray *doubts, const struct step *step, const struct footprint *footprint,
                        struct range range)
{
    const struct core *core = step->core;
    footprint->tensor->is_read_by_scalars |= step->instruction->operation == NPU_OP_GetValue;
    if (!footprint->tensor->writers.pages || step_is_atomic(step) ||
        step->instruction->route == ROUTE_UNCACHED)
        return;
    for (struct piece piece = {0}; range_map_next(&footprint->tensor->writers, range, &piece);) {
        union writer other = {piece.value};
        if (!races_with(other, core->index, core->checks->epoch)) {
            if (other.exists && other.core != core->index)
                range_map_set(&footprint->tensor->readers, piece.range,
                              writer_at(core, step->instruction->site, false).value);
            continue;
        }
        cores_signal |= could_be_signal(footprint->operand) && !core_is_confined(core);
        struct message *message;
        struct piece doubt = {piece.range,
                              origins_count(step, footprint, piece.range, FINDING_CORE_RACE,
                                            severity_for(core), &message)};
        describe_read(message, footprint->tensor, piece.range, core_block_index(core), other);
        if (origins_get(doubt.value))
            origins_get(doubt.value)->could_be_signal = could_be_signal(footprint->operand);
        g_array_append_val(doubts, doubt);
    }
}

void races_follow_scalar_read(const struct origin *origin)
{
    cores_signal |= origin->could_be_signal;
}

void races_review(struct origin *origin)
{
    for (struct piece piece = {0};
         origin->kind == FINDING_UNINITIALIZED && origin->tensor && !origin->is_uncached &&
         range_map_next(&origin->tensor->writers, origin->range, &piece);) {
        union writer other = {piece.value};
        if (!other.is_atomic && races_with(other, origin->core_index, origin->epoch)) {
            origin->kind = FINDING_CORE_RACE;
            origin->severity = SEVERITY_ERROR;
            describe_read(&origin->message, origin->tensor, piece.range, origin->block, other);
        }
    }
    if (origin->kind == FINDING_CORE_RACE && cores_signal)
        origin->severity = SEVERITY_WARNING;
}

static void report_writes(const struct core *core, struct npu_site site,
                          const struct global_tensor *tensor, struct piece shared, bool differs)
{
    union writer other = {shared.value};
    uint32_t block = core_block_index(core);
    if (!differs) {
        MESSAGE_AT(report_count(core, site, FINDING_CORE_RACE, SEVERITY_WARNING),
                   place_in_tensor(tensor, shared.range),
                   "Block %2$u writes %1$s, as block %3$u does at line %4$u. The result is the "
                   "same in either order, but the work is done twice. Give each block its own "
                   "part, by GetBlockIdx.",
                   "block %2$u 写入%1$s，block %3$u 也在第 %4$u 行写入这里。两者的先后不影响结果，"
                   "但工作重复了。请用 GetBlockIdx 给每个 block 分配各自的部分。",
                   block, (unsigned)other.block, (unsigned)other.line);
        return;
    }
    /* Nothing may ever read this part of a workspace. */
    bool is_workspace = tensor->role == NPU_ARGUMENT_WORKSPACE;
    MESSAGE_AT(
        report_count(core, site, FINDING_CORE_RACE,
                     is_workspace ? SEVERITY_WARNING : severity_for(core)),
        place_in_tensor(tensor, shared.range),
        "Block %2$u writes %1$s, where block %3$u writes other values at line %4$u, and "
        "either may come last. Give each block its own part, with DataCopyPad for an "
        "unaligned end, or call SyncAll between the writes.",
        "block %2$u 写入%1$s，而 block %3$u 在第 %4$u 行向这里写入不同的值，两者的先后不确定。"
        "请让每个 block 只写自己的部分（结尾不对齐时用 DataCopyPad），"
        "或在两次写入之间调用 SyncAll。",
        block, (unsigned)other.block, (unsigned)other.line);
}

/* Whether a store, which has yet to be executed, changes these bytes of a span. */
static bool store_changes(const struct step *step, const struct span *span, struct range range)
{
    const struct operand *operands = step->instruction->operands;
    if (step->count < 2 || operands[1].tensor.dtype != operands[0].tensor.dtype)
        return false;
    const uint8_t *source = operand_address(&operands[1], span->row, span->lane) +
                            (range.start - operand_address(&operands[0], span->row, span->lane));
    size_t bytes = range_bytes(range);
    if (step->instruction->operation == NPU_OP_SetAtomicAdd)
        return source[0] != 0 || memcmp(source, source + 1, bytes - 1) != 0;
    return memcmp(source, range.start, bytes) != 0;
}

static void note_write(struct global_tensor *tensor, struct range range, union writer writer,
                       struct npu_site site)
{
    range_map_set(&tensor->writers, range, writer.value);
    tensor->last_write = site;
    tensor->last_writing_block = writer.block;
}

/* A read that only strays into the start of another core's part is probably not used. */
static void check_readers(const struct step *step, const struct global_tensor *tensor,
                          const struct span *span, struct range range)
{
    const struct core *core = step->core;
    for (struct piece piece = {0}; range_map_next(&tensor->readers, range, &piece);) {
        union writer reader = {piece.value};
        if (!races_with(reader, core->index, core->checks->epoch) ||
            !store_changes(step, span, piece.range))
            continue;
        MESSAGE_AT(
            report_count(core, step->instruction->site, FINDING_CORE_RACE,
                         range_holds(piece.range, range) ? severity_for(core) : SEVERITY_WARNING),
            place_in_tensor(tensor, piece.range),
            "Block %2$u overwrites %1$s, which block %3$u may not yet have read at line "
            "%4$u. Call SyncAll between the read and the write.",
            "block %2$u 改写%1$s时，block %3$u 在第 %4$u 行的读取可能还没有完成。"
            "请在读取和写入之间调用 SyncAll。",
            core_block_index(core), (unsigned)reader.block, (unsigned)reader.line);
    }
}

static void check_store(const struct step *step, struct global_tensor *tensor)
{
    const struct core *core = step->core;
    const struct instruction *instruction = step->instruction;
    union writer writer = writer_at(core, instruction->site, step_is_atomic(step));
    bool has_lanes = OPERATIONS[instruction->operation].flow == FLOW_LANES;
    for (struct span span = {0};
         span_next(&span, instruction->operands, has_lanes ? MIN(step->count, 2) : 1);) {
        struct range range = operand_range(&instruction->operands[0], &span);
        for (struct piece piece = {0}; range_map_next(&tensor->writers, range, &piece);) {
            union writer other = {piece.value};
            if (races_with(other, core->index, core->checks->epoch) &&
                !(other.is_atomic && writer.is_atomic))
                report_writes(core, instruction->site, tensor, piece,
                              has_lanes && store_changes(step, &span, piece.range));
        }
        if (tensor->readers.pages && has_lanes)
            check_readers(step, tensor, &span, range);
        note_write(tensor, range, writer, instruction->site);
    }
}

void races_check_writes(const struct step *step)
{
    const struct footprint *footprint = &step->footprints[0];
    if (!footprint->tensor || !(footprint->operand->access & ACCESS_WRITE))
        return;
    if (step->instruction->pipe != NPU_PIPE_S) {
        check_store(step, footprint->tensor);
        return;
    }
    if (step->instruction->route == ROUTE_UNCACHED) {
        note_write(footprint->tensor, footprint->extent,
                   writer_at(step->core, step->instruction->site, true), step->instruction->site);
        return;
    }
    scalar_write.tensor = footprint->tensor;
    scalar_write.core = step->core;
    scalar_write.site = step->instruction->site;
    scalar_write.range = footprint->extent;
    scalar_write.is_certain = step_surely_writes(step, footprint);
    memcpy(&scalar_write.old_bytes, footprint->extent.start,
           MIN(range_bytes(footprint->extent), sizeof scalar_write.old_bytes));
}

struct range races_cache_lines(struct range range)
{
    return (struct range){range.start - (uintptr_t)range.start % CACHE_LINE_BYTES,
                          range.end + -(uintptr_t)range.end % CACHE_LINE_BYTES};
}

void races_note_scalar_writes(const struct core *core, struct npu_site site,
                              struct global_tensor *tensor, struct range range)
{
    union writer writer = writer_at(core, site, false);
    range_map_set(&tensor->cache_writers, races_cache_lines(range), writer.value);
    note_write(tensor, range, writer, site);
}

/* One run of each map, so that finely divided memory costs no more to search. */
struct range races_undisputed_start(const struct core *core, const struct global_tensor *tensor,
                                    struct range range)
{
    const struct range_map *maps[] = {&tensor->writers, &tensor->cache_writers};
    for (size_t i = 0; i < G_N_ELEMENTS(maps); i++) {
        struct piece piece = {0};
        if (!range_map_next(maps[i], range, &piece) ||
            races_with((union writer){piece.value}, core->index, core->checks->epoch))
            return (struct range){0};
        range = piece.range;
    }
    return range;
}

/* Each core writes a whole line of its own cache back, over what the other core stored. */
static void check_cache_line(const struct global_tensor *tensor)
{
    const struct core *core = scalar_write.core;
    struct piece piece = {0};
    range_map_next(&tensor->cache_writers, races_cache_lines(scalar_write.range), &piece);
    union writer other = {piece.value};
    /* A core sees its own stores whatever the others do, so a table of its own notes is safe. */
    bool may_be_notes = tensor->role == NPU_ARGUMENT_UNKNOWN && tensor->is_read_by_scalars;
    if (races_with(other, core->index, core->checks->epoch))
        MESSAGE_AT(report_count(core, scalar_write.site, FINDING_CORE_RACE,
                                may_be_notes ? SEVERITY_WARNING : severity_for(core)),
                   place_in_tensor(tensor, piece.range),
                   "Blocks %2$u and %3$u (line %4$u) both store scalars in %1$s, which are one "
                   "64-byte cache line, so either can wipe out the other's. Give each block whole "
                   "lines, or store with DataCopyPad.",
                   "block %2$u 和 block %3$u（第 %4$u 行）都用标量方式写入%1$s，"
                   "这些字节同属一个 64 字节的 Cache Line，彼此可能互相覆盖。"
                   "请让每个 block 独占整条 Cache Line，或改用 DataCopyPad 写出。",
                   core_block_index(core), (unsigned)other.block, (unsigned)other.line);
}

G_GNUC_NO_INLINE static void judge_scalar_write(struct global_tensor *tensor)
{
    if (!range_holds(tensor->range, scalar_write.range))
        return;
    const struct core *core = scalar_write.core;
    struct range range = scalar_write.range;
    bool differs = memcmp(&scalar_write.old_bytes, range.start,
                          MIN(range_bytes(range), sizeof scalar_write.old_bytes)) != 0;
    if (!differs && !scalar_write.is_certain)
        return;
    struct piece piece = {0};
    range_map_next(&tensor->writers, range, &piece);
    if (races_with((union writer){piece.value}, core->index, core->checks->epoch))
        report_writes(core, scalar_write.site, tensor, piece, differs);
    else if (differs)
        check_cache_line(tensor);
    races_note_scalar_writes(core, scalar_write.site, tensor, range);
}

void races_settle_scalar_write(void)
{
    if (scalar_write.tensor)
        judge_scalar_write(g_steal_pointer(&scalar_write.tensor));
}

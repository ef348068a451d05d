/*
 * A direct launch does not say which memory is an output, until the host copies it back. The host
 * may well copy padding too, so a gap is a warning.
 */
#include "kernels/model/check/copy_back.h"

#include <string.h>

#include "kernels/model/machine/global_memory.h"
#include "kernels/model/machine/report.h"

enum {
    /* Hashing more would slow a launch noticeably. */
    HASHED_LIMIT_BYTES = 16 << 20,
};

static bool is_all_zero(struct range range)
{
    return range.start[0] == 0 && memcmp(range.start, range.start + 1, range_bytes(range) - 1) == 0;
}

/* Returns an empty range if there is none, or if raw pointers have written where it would be. */
static struct range find_gap(const struct allocation *allocation, struct range copied)
{
    struct range gap = {0};
    for (struct piece piece = {0}; range_map_next(&allocation->written, copied, &piece);) {
        if (piece.value != WRITTEN_BY_NOBODY)
            continue;
        if (!is_all_zero(piece.range))
            return (struct range){0};
        gap = gap.start ? gap : piece.range;
    }
    return gap;
}

static void warn_of_gap(const struct allocation *allocation, struct range copied)
{
    struct range gap = find_gap(allocation, copied);
    struct message *message =
        range_bytes(gap) > 0
            ? report_count_times(allocation->last_writing_block, allocation->last_write,
                                 FINDING_UNWRITTEN_OUTPUT, SEVERITY_WARNING, 1)
            : NULL;
    if (!message)
        return;
    MESSAGE_SET(
        message,
        "The host copies back bytes %td to %td of an allocation of %zu, which no kernel "
        "wrote. Unless they are padding, check that the blocks and tiles cover the whole "
        "length.",
        "Host 侧读回了一块 %3$zu 字节设备内存的第 %1$td 到 %2$td 字节，但没有核函数写入过它们。"
        "如果它们不是填充，请检查各个 block 和分块是否覆盖了全部长度。",
        gap.start - allocation->start, gap.end - allocation->start - 1, allocation->size);
    report_flush();
}

/* By words, which the padding allows: GLib's hash goes by bytes and would outlast the kernel. */
static uint64_t hash_contents(const struct allocation *allocation)
{
    const uint64_t *words = (const uint64_t *)allocation->start;
    uint64_t hash = 0;
    for (size_t i = 0; i < divide_up(allocation->size, sizeof *words); i++) {
        uint64_t scattered = words[i] * UINT64_C(0x9e3779b97f4a7c15);
        hash = hash * 5 + (scattered ^ scattered >> 32);
    }
    return hash;
}

/* In `cpu` mode the model does not see what raw pointers write, so it compares the bytes. */
void copy_back_begin_launch(const struct npu_launch *launch)
{
    for (size_t i = 0; i < launch->argument_count; i++) {
        const struct npu_argument *argument = &launch->arguments[i];
        struct allocation *allocation = global_memory_find_allocation(argument->address);
        if (argument->role != NPU_ARGUMENT_UNKNOWN || !allocation || allocation->is_used ||
            allocation->parameter || allocation->size > HASHED_LIMIT_BYTES)
            continue;
        allocation->parameter = g_intern_string(argument->name);
        allocation->hash = hash_contents(allocation);
    }
}

static void warn_if_untouched(const struct allocation *allocation)
{
    if (allocation->is_used || !allocation->parameter ||
        hash_contents(allocation) != allocation->hash)
        return;
    struct message *message =
        report_count_times(0, (struct npu_site){0}, FINDING_UNWRITTEN_OUTPUT, SEVERITY_WARNING, 1);
    if (!message)
        return;
    MESSAGE_SET(message,
                "The output %s was never written: the host copies it back as it was before the "
                "launch. Check that the kernel copies its results out.",
                "输出 %s 从未被写入：Host 侧读回的仍是启动核函数之前的内容。"
                "请检查核函数是否把结果搬出。",
                allocation->parameter);
    report_flush();
}

void npu_global_read(const void *address, size_t size)
{
    uint8_t *start = (uint8_t *)address;
    global_memory_lock();
    const struct allocation *allocation = global_memory_find_allocation(start);
    if (allocation && allocation->last_write.file)
        warn_of_gap(allocation, (struct range){start, start + size});
    else if (allocation)
        warn_if_untouched(allocation);
    global_memory_unlock();
}

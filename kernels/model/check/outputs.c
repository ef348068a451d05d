/* Only the final contents count, since kernels store garbage and then overwrite it. */
#include "kernels/model/check/outputs.h"

#include "kernels/model/check/origins.h"
#include "kernels/model/check/place.h"
#include "kernels/model/check/races.h"

enum {
    /* In `cpu` mode a pointer may by chance store this many bytes of an integer's poison. */
    CHANCE_BYTES = 2,
};

static void report_origin(struct origin *origin, enum severity severity,
                          const struct message *consequence)
{
    if (origin->is_reported)
        return;
    origin->is_reported = true;
    struct message *message =
        report_count_times(origin->block, origin->site, origin->kind, severity, origin->count);
    if (!message)
        return;
    message_format(message->en, "%s %s", origin->message.en, consequence->en);
    message_format(message->zh, "%s%s", origin->message.zh, consequence->zh);
}

static bool always_matters(const struct origin *origin)
{
    return origin->kind == FINDING_CORE_RACE || origin->kind == FINDING_MISUSE ||
           origin_is_stray_scalar(origin);
}

/*
 * A value that the scalar unit took may have gone anywhere, or nowhere. But a kernel that picks one
 * element of global memory means to use it, unless it is polling.
 */
static bool matters_as_scalar(const struct origin *origin)
{
    const struct global_tensor *tensor = origin->tensor;
    /* An output of one value is all of one pattern, whether or not that is poison. */
    bool may_be_given = tensor && tensor->is_poisoned && range_bytes(tensor->range) <= FILLER_BYTES;
    bool is_picked = tensor && origin->is_scalar_access && !origin->is_uncached && !may_be_given;
    return origin->loose_reads > 0 && (is_picked || always_matters(origin));
}

/*
 * Memory with no role may be a workspace. And a project's own test may give a short result a whole
 * block or tile, and ignore the rest.
 */
static bool surely_matters(const struct global_tensor *tensor, const struct origin *origin,
                           struct range affected)
{
    if (always_matters(origin) || matters_as_scalar(origin) || tensor->is_poisoned)
        return true;
    return tensor->role == NPU_ARGUMENT_OUTPUT &&
           (origin->kind != FINDING_UNINITIALIZED || affected.start == tensor->range.start);
}

static void judge_values(const struct global_tensor *tensor)
{
    for (struct piece piece = {0}; range_map_next(&tensor->contents, tensor->range, &piece);) {
        struct origin *origin = origins_get(piece.value);
        if (!origin || origin->is_reported)
            continue;
        struct message consequence;
        MESSAGE_AT(&consequence, place_in_tensor(tensor, piece.range), "This affects %s.",
                   "这影响了%s。");
        report_origin(origin,
                      surely_matters(tensor, origin, piece.range) ? origin->severity
                                                                  : SEVERITY_WARNING,
                      &consequence);
    }
}

static void blame_truncation(const struct global_tensor *tensor, struct range gap,
                             enum severity severity)
{
    struct message consequence;
    MESSAGE_SET(&consequence, "Nothing else writes them.", "这些字节也没有被其他指令写入。");
    for (struct piece piece = {0}; range_map_next(&tensor->dropped, gap, &piece);)
        if (origins_get(piece.value))
            report_origin(origins_get(piece.value), severity, &consequence);
}

static enum severity severity_of_gaps(const struct global_tensor *tensor, size_t bytes)
{
    int dtype = tensor->region.argument->dtype;
    bool is_conclusive =
        tensor->is_watched || bytes > CHANCE_BYTES || dtype == NPU_FLOAT16 || dtype == NPU_BFLOAT16;
    return tensor->is_poisoned && is_conclusive ? SEVERITY_ERROR : SEVERITY_WARNING;
}

static void judge_gaps(const struct global_tensor *tensor)
{
    struct range first = {0};
    size_t bytes = 0;
    for (struct piece piece = {0}; range_map_next(&tensor->contents, tensor->range, &piece);) {
        if (piece.value != CONTENT_BLANK)
            continue;
        if (!tensor->is_watched && !tensor_holds_filler(tensor, piece.range))
            return;
        first = bytes > 0 ? first : piece.range;
        bytes += range_bytes(piece.range);
    }
    if (bytes == 0)
        return;
    enum severity severity = severity_of_gaps(tensor, bytes);
    blame_truncation(tensor, first, severity);
    MESSAGE_AT(report_count_times(tensor->last_writing_block, tensor->last_write,
                                  FINDING_UNWRITTEN_OUTPUT, severity, 1),
               place_in_tensor(tensor, first),
               "The kernel has not written %s, and misses %zu bytes of this output in all. Check "
               "that the blocks and tiles cover the whole length, with the remainder of each "
               "division.",
               "核函数从未写入%s，该输出共有 %zu 字节没有写入。"
               "请检查各个 block 和分块是否覆盖了全部长度，包括每次除法的余数。",
               bytes);
}

static void judge_scalar_read(struct origin *origin)
{
    struct message consequence;
    MESSAGE_SET(&consequence, "Line %d reads such a value as a scalar.",
                "第 %d 行以标量方式读取了这样的值。", origin->scalar_line);
    report_origin(origin, matters_as_scalar(origin) ? origin->severity : SEVERITY_WARNING,
                  &consequence);
}

void outputs_judge(void)
{
    for (uint64_t content = CONTENT_FIRST_ORIGIN; origins_get(content); content++)
        races_review(origins_get(content));
    GPtrArray *tensors = tensors_all();
    for (guint i = 0; i < tensors->len; i++) {
        const struct global_tensor *tensor = tensors->pdata[i];
        if (tensor->role == NPU_ARGUMENT_OUTPUT || tensor->role == NPU_ARGUMENT_UNKNOWN)
            judge_values(tensor);
        if (tensor->role == NPU_ARGUMENT_OUTPUT)
            judge_gaps(tensor);
    }
    for (uint64_t content = CONTENT_FIRST_ORIGIN; origins_get(content); content++)
        if (origins_get(content)->scalar_line)
            judge_scalar_read(origins_get(content));
}

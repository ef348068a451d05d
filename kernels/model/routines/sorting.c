/* Sort, Extract and TopK, from short sorted runs that are merged four at a time. */
#include <math.h>

#include "kernels/interface/npupool/routine_room.h"
#include "kernels/model/api/handles.h"
#include "kernels/model/launch/issue.h"
#include "kernels/model/machine/scheduler.h"
#include "kernels/model/routines/terms.h"
#include "kernels/model/routines/use.h"

enum {
    LISTS_PER_MERGE = 4,
    SMALL_ROW = 32,
};

/* Of one record, in elements of the scores' type, except for the index, which is in words. */
struct layout {
    bool is_proposal;
    uint32_t records_per_repeat;
    uint32_t length, score_offset;
    uint32_t index_stride, index_offset;
};

static struct layout indexed_layout(const struct npu_tensor *scores)
{
    return (struct layout){false, 32, 64 / scores->element_bits, 0, 2, 1};
}

/* A proposal's first coordinates carry its index. */
static struct layout layout_on_chip(const struct npu_tensor *scores)
{
    if (scheduler_core()->soc->family->core & (SOC_CORE_910A | SOC_CORE_310P))
        return (struct layout){true, 16, 8, 4, scores->element_bits / 4, 0};
    return indexed_layout(scores);
}

static struct window scores_in(struct npu_tensor records, struct layout layout)
{
    return (struct window){records, layout.score_offset, layout.length};
}

static struct window indices_in(struct npu_tensor records, struct layout layout)
{
    return (struct window){tensor_as(records, NPU_UINT32), layout.index_offset,
                           layout.index_stride};
}

/* Copies one element of each of `count` rows. */
static void move_column(const struct steps *steps, struct window destination, struct window source)
{
    struct steps one = steps_on(steps, 1);
    step_move(&one, destination, source, steps->count);
}

/* Merges the runs of `run` records from `first` on, up to four of them. */
static void merge_runs(const struct steps *steps, struct layout layout, struct npu_tensor merged,
                       struct npu_tensor runs, uint64_t first, uint64_t run)
{
    merged = tensor_from(merged, first * layout.length);
    struct npu_tensor lists[LISTS_PER_MERGE];
    uint16_t lengths[LISTS_PER_MERGE] = {0};
    struct npu_merge_call call = {layout.is_proposal ? NPU_OP_MrgSort4 : NPU_OP_MrgSort, &merged,
                                  .lengths = lengths, .repeats = 1};
    for (size_t i = 0; i < LISTS_PER_MERGE && first < steps->count; i++, first += run) {
        lists[i] = tensor_from(runs, first * layout.length);
        lengths[i] = MIN(run, steps->count - first);
        call.lists[i] = &lists[i];
        call.valid_lists |= 1U << i;
    }
    npu_merge(steps->site, &call);
}

static void merge_all(const struct steps *steps, struct layout layout, struct npu_tensor records)
{
    for (uint64_t run = layout.records_per_repeat; run < steps->count; run *= LISTS_PER_MERGE) {
        struct steps elements = steps_on(steps, steps->count * layout.length);
        struct npu_tensor runs = converted(&elements, records, records.dtype);
        for (uint64_t first = 0; first + run < steps->count; first += run * LISTS_PER_MERGE)
            merge_runs(steps, layout, records, runs, first, run);
    }
}

/* Checks what the layout is worked out from. */
static struct layout checked_layout(struct npu_site site, const char *name,
                                    const struct npu_tensor *scores, int32_t repeats)
{
    const struct call *call = (struct call[]){call_within(site, name)};
    handles_check_tensor(call, scores);
    handles_require(call, scores->dtype == NPU_FLOAT16 || scores->dtype == NPU_FLOAT32);
    REQUIRE_RANGE(call, SORT_REPEATS, repeats);
    return layout_on_chip(scores);
}

void npu_sort_records(struct npu_site site, struct npu_routine_options options,
                      const struct npu_tensor *records, const struct npu_tensor *scores,
                      const struct npu_tensor *indices, uint32_t repeats, bool merges)
{
    struct layout layout = checked_layout(site, "Sort", scores, (int32_t)repeats);
    uint32_t count = repeats * layout.records_per_repeat;
    uint64_t elements = (uint64_t)count * layout.length;
    /* The scores have been read by the time that merging needs room. */
    struct use use = {NPU_ROUTINE_Sort,
                      scores,
                      count,
                      .results = {{records, elements}},
                      .sources = {{indices, 0}},
                      .sharing = SHARES_ALL,
                      .overwrites_room_itself = true,
                      .fixed_room_bytes =
                          merges && repeats > 1 ? elements * tensor_element_bytes(scores) : 0};

    struct steps steps;
    if (!use_begin(&steps, site, options, &use))
        return;
    if (layout.is_proposal)
        move_column(&steps, indices_in(*scores, layout), (struct window){*indices, 0, 1});
    npu_sort(site, records, scores, layout.is_proposal ? NULL : indices, repeats);
    if (merges)
        merge_all(&steps, layout, *records);
    if (use.fixed_room_bytes && options.room)
        instruction_overwrite(scheduler_core(), site, steps.routine, options.room,
                              MIN(options.room_bytes, use.fixed_room_bytes));
}

void npu_extract_records(struct npu_site site, const struct npu_tensor *scores,
                         const struct npu_tensor *indices, const struct npu_tensor *records,
                         uint32_t repeats)
{
    struct layout layout = checked_layout(site, "Extract", scores, (int32_t)repeats);
    uint32_t count = repeats * layout.records_per_repeat;
    struct use use = {NPU_ROUTINE_Extract,
                      scores,
                      count,
                      .results = {{scores, count}, {indices, count}},
                      .sources = {{records, (uint64_t)count * layout.length}},
                      .sharing = SHARES_ALL};
    struct steps steps;
    if (!use_begin(&steps, site, (struct npu_routine_options){0}, &use))
        return;
    move_column(&steps, (struct window){*scores, 0, 1}, scores_in(*records, layout));
    move_column(&steps, (struct window){*indices, 0, 1}, indices_in(*records, layout));
}

/* The row from best to worst. Its padding is replaced by scores that come last. */
static struct npu_tensor ranked_row(struct steps *steps, const struct npu_top_call *call,
                                    uint64_t row, struct layout layout)
{
    uint64_t start = row * call->rows.stride;
    struct npu_tensor scores = constant(steps, call->source->dtype, -INFINITY);
    struct npu_tensor indices = steps_temporary(steps, NPU_INT32);
    struct steps data = steps_on(steps, call->rows.length);
    step_scalar(&data, NPU_OP_Muls, scores, tensor_from(*call->source, start),
                call->takes_largest ? 1 : -1);
    step_count_up(steps, indices);
    if (call->source_indices)
        step_convert(&data, indices,
                     tensor_from(*call->source_indices, call->is_small ? start : 0));

    struct npu_tensor records = tensor_as(steps_temporary(steps, NPU_UINT64), scores.dtype);
    npu_sort(steps->site, &records, &scores, &indices, steps->count / layout.records_per_repeat);
    merge_all(steps, layout, records);
    return records;
}

static void take_top_of_row(struct steps steps, const struct npu_top_call *call, uint64_t row)
{
    struct layout layout = indexed_layout(call->source);
    struct npu_tensor records = ranked_row(&steps, call, row, layout);
    steps.count = call->kept;
    struct npu_tensor values = steps_temporary(&steps, call->source->dtype);
    struct npu_tensor indices = steps_temporary(&steps, NPU_INT32);
    move_column(&steps, (struct window){values, 0, 1}, scores_in(records, layout));
    move_column(&steps, (struct window){indices, 0, 1}, indices_in(records, layout));
    if (!call->takes_largest)
        step_scalar(&steps, NPU_OP_Muls, values, values, -1);
    if (call->finished &&
        steps_peek(step_fetch(&steps, tensor_as(*call->finished, NPU_UINT8), row)) != 0)
        step_fill(&steps, indices, call->rows.length);

    const struct npu_tensor *results[][2] = {{call->values, &values}, {call->indices, &indices}};
    for (size_t i = 0; i < G_N_ELEMENTS(results); i++) {
        uint32_t stride =
            call->is_small ? call->kept : tensor_padded_length(results[i][0], call->kept);
        step_move(&steps, (struct window){*results[i][0], row * stride, 0},
                  (struct window){*results[i][1], 0, 0}, 1);
    }
}

void npu_top(struct npu_site site, struct npu_routine_options options,
             const struct npu_top_call *call)
{
    struct npu_rows rows = call->rows;
    uint64_t kept = (uint64_t)rows.count * call->kept;
    struct use use = {NPU_ROUTINE_TopK,
                      call->source,
                      rows.stride,
                      .results = {{call->values, kept}, {call->indices, kept}},
                      .sources = {{call->source, rows_elements(rows)},
                                  {call->source_indices, rows.stride},
                                  {call->finished, rows.count}},
                      .fixed_room_bytes = npu_top_room(rows.count, rows.stride, call->is_small,
                                                       call->source_indices)};
    struct steps steps;
    if (!use_begin(&steps, site, options, &use))
        return;
    const struct call *asked = CALL_OF(&steps);
    bool is_half = call->source->dtype == NPU_FLOAT16;
    handles_require(asked, is_half || call->source->dtype == NPU_FLOAT32);
    REQUIRE_RANGE(asked, TOP_INNER, (int32_t)rows.stride);
    REQUIRE(asked, TOP_COUNTS,
            call->kept >= 1 && call->kept <= rows.length && rows.length <= rows.stride,
            (int32_t)call->kept, (int32_t)rows.length, rows.stride);
    REQUIRE(asked, TOP_SMALL, !call->is_small || (rows.stride == SMALL_ROW && !call->finished), 0);
    if (is_half && !call->source_indices)
        REQUIRE_RANGE(asked, TOP_HALF_INNER, rows.stride);
    for (uint64_t row = 0; row < call->rows.count; row++)
        take_top_of_row(steps, call, row);
}

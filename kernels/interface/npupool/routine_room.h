/* The temporary space that a high-level call needs, for the host's size functions and the model. */
#ifndef NPUPOOL_ROUTINE_ROOM_H
#define NPUPOOL_ROUTINE_ROOM_H

#include "routines.h"

struct npu_room_need {
    uint32_t tensors; /* Of the source's size, with which the call is fastest. */
    uint64_t least_bytes;
    bool is_by_rows;
};

static inline struct npu_room_need npu_room_needed(enum npu_routine routine, uint32_t element_bytes,
                                                   bool reuses_source, uint64_t row_length)
{
    struct npu_room_need need = {0, 0, false};
    switch (routine) {
#define NPU_ROOM(name, for_half, for_float, when_reusing, more_bytes, by_rows)                     \
    case NPU_ROUTINE_##name: {                                                                     \
        const uint32_t tensors[] = {for_half, for_float, when_reusing};                            \
        need.tensors = tensors[element_bytes < 4 ? 0 : 1 + reuses_source];                         \
        need.least_bytes = more_bytes;                                                             \
        need.is_by_rows = by_rows;                                                                 \
        break;                                                                                     \
    }
#include "routine_rooms.def"
#undef NPU_ROOM
    default:
        break;
    }
    need.least_bytes += need.tensors * (need.is_by_rows ? row_length * element_bytes : 256);
    return need;
}

/*
 * The 950 keeps its workings in registers, but for these. Its softmax holds all the rows at once,
 * in float, unless it can use the source or the result for that.
 */
static inline uint64_t npu_room_on_950(enum npu_routine routine, uint32_t element_bytes,
                                       bool reuses_source, uint64_t rows, uint64_t length)
{
    bool is_softmax = routine == NPU_ROUTINE_SoftMax || routine == NPU_ROUTINE_LogSoftMax ||
                      routine == NPU_ROUTINE_SoftmaxFlash;
    if (is_softmax || routine == NPU_ROUTINE_SoftmaxFlashV2)
        return element_bytes < 4 || (is_softmax && !reuses_source) ? 4 * rows * length : 0;
    return 4 * (routine == NPU_ROUTINE_LayerNorm         ? rows
                : routine == NPU_ROUTINE_WelfordFinalize ? length
                                                         : 0);
}

/* What is left of a length once it has been folded onto a power of two. */
static inline uint64_t npu_folded_length(uint64_t length)
{
    uint64_t folded = 1;
    while (folded * 2 < length)
        folded *= 2;
    return folded;
}

/* For a reduction by pattern that may not work in its source. */
static inline uint64_t npu_reduction_room(enum npu_routine routine, uint32_t element_bytes,
                                          uint64_t rows, uint64_t length, bool along_rows)
{
    uint64_t row_bytes = (length * element_bytes + 31) / 32 * 32;
    if (!along_rows)
        return rows > 1 ? npu_folded_length(rows) * row_bytes : 0;
    if (routine == NPU_ROUTINE_ReduceSum || routine == NPU_ROUTINE_ReduceMean)
        return row_bytes > 256 ? rows * npu_folded_length(length) * element_bytes : 0;
    if (routine == NPU_ROUTINE_ReduceMax || routine == NPU_ROUTINE_ReduceMin)
        return row_bytes > 32 ? rows * (length * element_bytes < 256 ? 32 : 256) : 0;
    return 0;
}

/* Along the last axis, CumSum works on two transposed copies of 16 rows at a time. */
static inline uint64_t npu_running_sum_room(uint32_t element_bytes, uint64_t length,
                                            bool along_rows)
{
    return along_rows ? 2 * 16 * length * element_bytes : 0;
}

/* Sum and Mean keep a partial sum for each repeat of a row, and Mean may widen the row first. */
static inline uint64_t npu_row_sum_room(enum npu_routine routine, uint32_t element_bytes,
                                        uint64_t length, bool widens)
{
    uint64_t row_bytes = length * (widens ? 4 : element_bytes), repeats = (row_bytes + 255) / 256;
    return (repeats > 1 ? repeats * (routine == NPU_ROUTINE_Sum ? element_bytes : 1) : 0) +
           (widens ? row_bytes : 0);
}

/*
 * Bytes are broadcast as copies in half. On the A2 a column is first spread over a square of
 * blocks, and then over as many padded rows if the result's rows do not fill whole blocks.
 */
static inline uint64_t npu_broadcast_room(uint32_t element_bytes, uint64_t count,
                                          uint64_t final_count, uint64_t row_length,
                                          bool spreads_by_squares)
{
    uint64_t copies = element_bytes == 1 ? 2 * (count + final_count) : 0;
    uint64_t size = element_bytes < 2 ? 2 : element_bytes, side = 32 / size;
    if (count == 1 || count == final_count)
        return copies;
    if (!spreads_by_squares)
        return copies + 32;
    return copies + 32 * (side + (row_length % side ? (row_length + side - 1) / side * side : 0));
}

/* TopK merges between two copies of a row's records, or sorts all its small rows at once. */
static inline uint64_t npu_top_room(uint64_t rows, uint64_t length, bool is_small, bool has_indices)
{
    uint64_t index_bytes = has_indices ? 0 : 4;
    return is_small ? rows * length * (8 + index_bytes) : length * (16 + index_bytes);
}

#endif

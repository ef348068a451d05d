/* The high-level calls, which the model carries out as sequences of basic instructions. */
#ifndef NPUPOOL_ROUTINES_H
#define NPUPOOL_ROUTINES_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

enum npu_routine {
#define NPU_ROUTINE(name, ...) NPU_ROUTINE_##name,
#include "routines.def"
#undef NPU_ROUTINE
    NPU_ROUTINE_COUNT,
};

/* See call_rules.h. */
struct npu_breach;
void npu_report_breach(struct npu_site site, const struct npu_breach *breach);

/* A source of an element-wise call. With no tensor, it is the number in every lane. */
struct npu_source {
    const struct npu_tensor *tensor;
    double number;
};

/* In elements. From its length to the stride, a row is padding. */
struct npu_rows {
    uint32_t count, length, stride;
    bool was_ragged; /* The call's own shape had no padding, where the stride has. */
};

struct npu_routine_options {
    const struct npu_tensor
        *room; /* sharedTmpBuffer. With NULL, the call takes what UB has left. */
    uint32_t room_bytes;
    bool reuses_source, in_basic_blocks, needs_no_room;
};

enum {
    NPU_SOURCE_LIMIT = 3,
};

struct npu_apply_call {
    enum npu_routine routine;
    uint32_t count;
    const struct npu_tensor *destination;
    struct npu_source sources[NPU_SOURCE_LIMIT];
};

void npu_apply(struct npu_site site, struct npu_routine_options options,
               const struct npu_apply_call *call);

/* A statistic fills a block for each row, or one element if `packs_statistics`. Any may be NULL. */
struct npu_softmax_call {
    enum npu_routine routine;
    struct npu_rows rows;
    const struct npu_tensor *destination, *source;
    const struct npu_tensor *sum, *max;
    const struct npu_tensor *earlier_sum, *earlier_max, *earlier_weight;
    bool packs_statistics;
    const struct npu_tensor *own_max; /* Of the source alone. */
};

void npu_softmax(struct npu_site site, struct npu_routine_options options,
                 const struct npu_softmax_call *call);
/* SoftmaxGradFront gives only the sum of each row's products. */
void npu_softmax_gradient(struct npu_site site, struct npu_routine_options options,
                          enum npu_routine routine, struct npu_rows rows,
                          const struct npu_tensor *destination, const struct npu_tensor *gradient,
                          const struct npu_tensor *source);

/* Fills each row whose maximum has the given bits, and returns whether there was one. */
bool npu_softmax_adjust(struct npu_site site, const struct npu_softmax_call *call, uint32_t bits,
                        float value);

/* Tensors that a call lacks are NULL. Normalize and LayerNormGrad read the mean and variance. */
struct npu_norm_call {
    enum npu_routine routine;
    struct npu_rows rows;
    float epsilon;
    const struct npu_tensor *destination, *source, *gamma, *beta;
    const struct npu_tensor *mean, *variance, *inverse_deviation;
    /* DeepNorm normalises alpha * source + sublayer. */
    const struct npu_tensor *sublayer;
    float alpha;
    /* A row of GroupNorm is one group of one sample. */
    uint32_t groups, channels_per_group;
    bool may_work_in_place;
};

void npu_normalize(struct npu_site site, struct npu_routine_options options,
                   const struct npu_norm_call *call);

/* The destination gets the source's gradient, and `standardized` the source before gamma. */
void npu_norm_gradient(struct npu_site site, struct npu_routine_options options,
                       const struct npu_norm_call *call, const struct npu_tensor *gradient,
                       const struct npu_tensor *standardized);
/* Writes the gradients of gamma and beta to those tensors. The source is the standardized one. */
void npu_norm_weight_gradients(struct npu_site site, struct npu_routine_options options,
                               const struct npu_norm_call *call, const struct npu_tensor *gradient);

/* Each lane has a running mean, and the sum of its samples' squared distances from that. */
struct npu_welford_call {
    const struct npu_tensor *mean, *squares, *earlier_mean, *earlier_squares;
    uint32_t lanes;
};

/* Lanes from `updated` on are copied. `weight` is one over the number of samples so far. */
void npu_welford_update(struct npu_site site, struct npu_routine_options options,
                        const struct npu_welford_call *call, const struct npu_tensor *samples,
                        uint32_t updated, float weight);

/* With no tensor of counts, the first `head_lanes` have `head_count` samples each. */
struct npu_welford_counts {
    const struct npu_tensor *tensor;
    uint32_t head_lanes, head_count, tail_count;
    float mean_factor, variance_factor;
};

/* Joins the lanes into one mean and, in `squares`, one variance. */
void npu_welford_finish(struct npu_site site, struct npu_routine_options options,
                        const struct npu_welford_call *call,
                        const struct npu_welford_counts *counts);

struct npu_axis_call {
    enum npu_routine routine;
    struct npu_rows rows;
    const struct npu_tensor *destination, *source;
    bool along_rows; /* Along the last axis, and not from row to row. */
    bool widens;     /* Mean adds up in float32. */
};

void npu_reduce_axis(struct npu_site site, struct npu_routine_options options,
                     const struct npu_axis_call *call);
void npu_cumulative_sum(struct npu_site site, struct npu_routine_options options,
                        const struct npu_axis_call *call, const struct npu_tensor *last_row);
void npu_xor_sum(struct npu_site site, struct npu_routine_options options,
                 const struct npu_tensor *destination, const struct npu_tensor *first,
                 const struct npu_tensor *second, uint32_t count);

void npu_broadcast(struct npu_site site, struct npu_routine_options options,
                   const struct npu_tensor *destination, const struct npu_tensor *source,
                   const uint32_t *destination_shape, const uint32_t *source_shape, uint32_t rank);

/* `left` and `right` are the columns that Pad fills or UnPad drops. */
struct npu_pad_call {
    const struct npu_tensor *destination, *source;
    uint32_t height, width, left, right;
    int32_t value;
};

void npu_pad(struct npu_site site, struct npu_routine_options options,
             const struct npu_pad_call *call);
void npu_unpad(struct npu_site site, struct npu_routine_options options,
               const struct npu_pad_call *call);
void npu_fill_global(struct npu_site site, const struct npu_tensor *destination, uint64_t count,
                     const void *value);
void npu_arange(struct npu_site site, const struct npu_tensor *destination, double first,
                double step, uint32_t count);

/* Each lane takes `if_set` times `scale` where its mask is not zero, and `if_clear` elsewhere. */
struct npu_filter_call {
    enum npu_routine routine;
    struct npu_rows rows;
    const struct npu_tensor *destination, *mask;
    uint32_t mask_stride; /* In the mask's elements. */
    struct npu_source if_clear, if_set;
    float scale;
    bool mask_is_bits;
};

void npu_filter(struct npu_site site, struct npu_routine_options options,
                const struct npu_filter_call *call);

/* Records are region proposals on 910A and 310P, and scores with indices on later chips. */
void npu_sort_records(struct npu_site site, struct npu_routine_options options,
                      const struct npu_tensor *records, const struct npu_tensor *scores,
                      const struct npu_tensor *indices, uint32_t repeats, bool merges);
void npu_extract_records(struct npu_site site, const struct npu_tensor *scores,
                         const struct npu_tensor *indices, const struct npu_tensor *records,
                         uint32_t repeats);

struct npu_top_call {
    struct npu_rows rows;
    uint32_t kept;
    const struct npu_tensor *values, *indices, *source;
    const struct npu_tensor *source_indices, *finished; /* Either may be NULL. */
    bool takes_largest;
    bool is_small; /* Results are packed, and each row has its own source indices. */
};

void npu_top(struct npu_site site, struct npu_routine_options options,
             const struct npu_top_call *call);

/* Scales the first `rows.length` integers of each row. The destination's rows fill whole blocks. */
void npu_dequantize(struct npu_site site, struct npu_routine_options options,
                    const struct npu_tensor *destination, const struct npu_tensor *source,
                    struct npu_source scales, struct npu_rows rows);

/* Rows of `channels` elements. Each group of rows has one row of scales and of offsets. */
struct npu_channel_scaling {
    struct npu_source scales, offsets;
    uint32_t rows, channels, rows_per_group;
    bool is_transposed;
};

void npu_quantize(struct npu_site site, struct npu_routine_options options,
                  const struct npu_tensor *destination, const struct npu_tensor *source,
                  const struct npu_channel_scaling *scaling);
void npu_restore_quantized(struct npu_site site, struct npu_routine_options options,
                           const struct npu_tensor *destination, const struct npu_tensor *source,
                           const struct npu_channel_scaling *scaling);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif

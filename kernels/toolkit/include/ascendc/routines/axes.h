/* Reductions and running sums along one axis of a matrix. */
#ifndef ASCENDC_ROUTINES_AXES_H
#define ASCENDC_ROUTINES_AXES_H

#include "call.h"

#define NPU_REDUCE_AXIS(name, rows, ...)                                                           \
    NPU_REQUIRE_ROUTINE(name, T);                                                                  \
    const npu_axis_call call = {NPU_ROUTINE_##name, rows, &dst.place, &src.place, __VA_ARGS__};    \
    npu_reduce_axis(site, options, &call)

#define NPU_BY_REDUCE_PATTERN(name)                                                                \
    NPU_BOTH_FORMS(name, (typename T, typename pattern, bool isReuseSource = false),               \
                   (NPU_DST_SRC), (const uint32_t shape[], bool isPadded, NPU_SITE),               \
                   options.reuses_source = isReuseSource;                                          \
                   NPU_DEMAND(REDUCE_INNER_PAD, isPadded);                                         \
                   NPU_REDUCE_AXIS(name, npupool::matrix_rows<T>(shape, isPadded),                 \
                                   pattern::reduces_last_axis))

namespace npupool
{

template <typename T>
npu_rows matrix_rows(const uint32_t *shape, bool is_padded)
{
    return is_padded ? padded_rows<T>(shape[0], shape[1]) : npu_rows{shape[0], shape[1], shape[1]};
}

} // namespace npupool

namespace AscendC
{

struct SumParams {
    uint32_t outter = 1, inner, n;
};

struct MeanParams {
    uint32_t outter = 1, inner, n;
};

namespace Pattern::Reduce
{
struct AR {
    static constexpr bool reduces_last_axis = true;
};
struct RA {
    static constexpr bool reduces_last_axis = false;
};
} // namespace Pattern::Reduce

enum class CumSumAlgorithm {
    CUMSUM_ALGORITHM_LINEBYLINE,
    CUMSUM_ALGORITHM_SKLANSKY
};

struct CumSumConfig {
    bool isLastAxis = true, isReuseSource = false, outputLastRow = false;
    CumSumAlgorithm algorithm = CumSumAlgorithm::CUMSUM_ALGORITHM_LINEBYLINE;
};

constexpr CumSumConfig defaultCumSumConfig = {true, false, true};

struct CumSumInfo {
    uint32_t outter = 0, inner = 0;
};

/* clang-format off */
NPU_BY_REDUCE_PATTERN(ReduceSum) NPU_BY_REDUCE_PATTERN(ReduceMean) NPU_BY_REDUCE_PATTERN(ReduceProd)
NPU_BY_REDUCE_PATTERN(ReduceMax) NPU_BY_REDUCE_PATTERN(ReduceMin)
NPU_BY_REDUCE_PATTERN(ReduceAny) NPU_BY_REDUCE_PATTERN(ReduceAll)

NPU_BOTH_FORMS(Sum, (typename T, int32_t reduceDim = -1, bool isReuseSource = false,
                     bool isBasicBlock = false),
               (NPU_DST_SRC), (const SumParams &shape, NPU_SITE),
               NPU_DEMAND(SUM_RESERVED, reduceDim == -1 && !isBasicBlock);
               const npu_rows rows = {shape.outter, shape.n, shape.inner};
               NPU_REDUCE_AXIS(Sum, rows, true))

NPU_BOTH_FORMS(Mean, (typename T, typename accType = T, bool isReuseSource = false,
                      bool isBasicBlock = false, int32_t reduceDim = -1),
               (NPU_DST_SRC), (const MeanParams &shape, NPU_SITE),
               NPU_DEMAND(MEAN_RESERVED, reduceDim == -1 && !isBasicBlock);
               NPU_DEMAND(MEAN_ACCUMULATOR, sizeof(accType) >= sizeof(T));
               const npu_rows rows = {shape.outter, shape.n, shape.inner};
               NPU_REDUCE_AXIS(Mean, rows, true, std::is_same_v<accType, float>))

NPU_BOTH_FORMS_NAMED(CumSum, (typename T, const CumSumConfig &config = defaultCumSumConfig),
               (LocalTensor<T> &dst, LocalTensor<T> &lastRow, npupool::Local<T> src),
               (const CumSumInfo &shape, NPU_SITE),
               NPU_REQUIRE_ROUTINE(CumSum, T);
               NPU_DEMAND(CUMSUM_ALGORITHM,
                          config.algorithm == CumSumAlgorithm::CUMSUM_ALGORITHM_LINEBYLINE);
               const npu_axis_call call = {NPU_ROUTINE_CumSum,
                                           {shape.outter, shape.inner, shape.inner},
                                           &dst.place, &src.place, config.isLastAxis, true};
               npu_cumulative_sum(site, options, &call,
                                  config.outputLastRow ? &lastRow.place : nullptr))

NPU_BOTH_FORMS_NAMED(ReduceXorSum, (NPU_REUSING),
               (LocalTensor<T> &dst, npupool::Local<T> src, npupool::Local<T> other),
               (uint32_t count, NPU_SITE),
               NPU_REQUIRE_ROUTINE(ReduceXorSum, T);
               npu_xor_sum(site, options, &dst.place, &src.place, &other.place, count))
/* clang-format on */

} // namespace AscendC

#endif

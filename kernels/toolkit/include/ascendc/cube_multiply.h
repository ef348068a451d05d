/* Mmad, the cube unit's one instruction. */
#ifndef ASCENDC_CUBE_MULTIPLY_H
#define ASCENDC_CUBE_MULTIPLY_H

#include "../npupool/call_rules.h"
#include "copy.h"
#include "kernel_type.h"

namespace AscendC
{

struct MmadParams {
    constexpr MmadParams() = default;
    constexpr MmadParams(uint16_t rows, uint16_t columns, uint16_t depth, uint8_t flag,
                         bool fromBias, bool fromZero)
        : m(rows), n(columns), k(depth), unitFlag(flag), cmatrixSource(fromBias),
          cmatrixInitVal(fromZero)
    {
    }
    constexpr MmadParams(uint16_t rows, uint16_t columns, uint16_t depth, bool accumulates, int32_t,
                         bool, bool, bool)
        : m(rows), n(columns), k(depth), isBias(accumulates)
    {
    }

    uint16_t m = 0, n = 0, k = 0;
    uint8_t unitFlag = 0;
    bool isBias = false, cmatrixSource = false, cmatrixInitVal = true;
    bool kDirectionAlign = false, disableGemv = false;
    /* Only chips older than the model's read these. */
    int32_t fmOffset = 0;
    bool enSsparse = false, enWinogradA = false, enWinogradB = false;
};

} // namespace AscendC

namespace npupool
{

template <typename Result, typename Source, typename Right>
npu_product product_of(Site site, const AscendC::MmadParams &params, bool has_bias)
{
    NPU_REQUIRE_TYPE(Mmad, Source);
    NPU_USES_CUBE_CORE(Source, false);
    static_assert(
        std::is_integral_v<Result> == is_integer<Source> &&
            (sizeof(Result) == 4 || NPUPOOL_AICORE != 220),
        "Mmad gives int32_t for integers and float for floats; Mmad 的结果类型：整数为 int32_t，浮点数为 float");
    static_assert(std::is_same_v<Source, Right> ||
                      (sizeof(Source) == 1 && bits_of<Source> == bits_of<Right>),
                  "Mmad takes two matrices of one type; Mmad 的左右矩阵应为同一数据类型");
    NPU_DEMAND(MMAD_UNIT_FLAG, params.unitFlag == 0 || params.unitFlag == 2 || params.unitFlag == 3,
               params.unitFlag);
    NPU_DEMAND(MMAD_OLD_UNIT_FLAG, params.unitFlag == 0);
    NPU_DEMAND(MMAD_GEMV, !params.disableGemv);
    auto start = has_bias || params.cmatrixSource ? npu_product::NPU_START_AT_BIAS
                                                  : npu_product::NPU_START_AT_RESULT;
    if (params.isBias && !has_bias)
        start = npu_product::NPU_START_AT_RESULT;
    else if (params.cmatrixInitVal && !params.isBias)
        start = npu_product::NPU_START_AT_ZERO;
    return {params.m,
            params.n,
            params.k,
            start,
            params.m == 1 && !(params.disableGemv && NPUPOOL_AICORE == 310),
            params.kDirectionAlign,
            params.unitFlag >= 2};
}

} // namespace npupool

namespace AscendC
{

template <typename T, typename U, typename S>
void Mmad(const LocalTensor<T> &dst, const LocalTensor<U> &left, const LocalTensor<S> &right,
          const MmadParams &params, NPU_SITE)
{
    const npu_product product = npupool::product_of<T, U, S>(site, params, false);
    npu_multiply(site, &dst.place, &left.place, &right.place, nullptr, &product);
}

/* Older chips have no bias table, and their bias is the result tensor's old contents. */
template <typename T, typename U, typename S, typename V>
void Mmad(const LocalTensor<T> &dst, const LocalTensor<U> &left, const LocalTensor<S> &right,
          const LocalTensor<V> &bias, const MmadParams &params, NPU_SITE)
{
    const npu_product product =
        npupool::product_of<T, U, S>(site, params, bias.place.memory == NPU_BIAS_TABLE);
    npu_multiply(site, &dst.place, &left.place, &right.place, &bias.place, &product);
}

enum class HF32Mode {
    DISABLE,
    ENABLE
};
enum class HF32TransMode {
    NEAREST_EVEN,
    NEAREST_ZERO
};

template <typename Mode>
void SetHF32Mode(Mode mode)
{
    npu_cube_registers()->uses_hf32 = static_cast<bool>(mode);
}

template <typename Mode>
void SetHF32TransMode(Mode mode)
{
    npu_cube_registers()->hf32_ties_away = static_cast<bool>(mode);
}

/* These choose the order in which fractals are computed, which changes no result. */
inline void SetMMLayoutTransform(bool) {}
inline void SetMMRowMajor() {}
inline void SetMMColumnMajor() {}

} // namespace AscendC

#endif

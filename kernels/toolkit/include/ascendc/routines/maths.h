/* High-level functions of each element: maths and activations. */
#ifndef ASCENDC_ROUTINES_MATHS_H
#define ASCENDC_ROUTINES_MATHS_H

#include "call.h"

namespace npupool
{

template <typename... Sources>
void apply(Site site, const npu_routine_options &options, npu_routine routine, uint32_t count,
           const npu_tensor &destination, const Sources &...sources)
{
    const npu_apply_call call = {routine, count, &destination, {source(sources)...}};
    npu_apply(site, options, &call);
}

} // namespace npupool

#define NPU_APPLY(name, count, ...)                                                                \
    NPU_REQUIRE_ROUTINE(name, T);                                                                  \
    npupool::apply(site, options, NPU_ROUTINE_##name, count, dst.place, __VA_ARGS__)

#if NPUPOOL_AICORE == 310
#define NPU_CONFIGURED NPU_REUSING, const auto &...config
#else
#define NPU_CONFIGURED NPU_REUSING
#endif

/* The forms with a count, and also those that take the whole of `src`. */
#define NPU_COUNTED(name, settings, parameters, ...)                                               \
    NPU_BOTH_FORMS(name, settings, parameters, (uint32_t count, NPU_SITE),                         \
                   NPU_APPLY(name, count, __VA_ARGS__))
#define NPU_APPLY_REUSING(...)                                                                     \
    options.reuses_source = isReuseSource;                                                         \
    NPU_APPLY(__VA_ARGS__)
#define NPU_COUNTED_OR_WHOLE(name, other, parameters, ...)                                         \
    NPU_BOTH_FORMS(name, (NPU_CONFIGURED), parameters, (uint32_t count, NPU_SITE),                 \
                   NPU_APPLY_REUSING(name, count, __VA_ARGS__))                                    \
    NPU_BOTH_FORMS(name, (NPU_CONFIGURED), parameters, (NPU_SITE),                                 \
                   NPU_DEMAND(SOURCE_SIZES, src.GetSize() == other.GetSize());                     \
                   NPU_APPLY_REUSING(name, src.GetSize(), __VA_ARGS__))

#define NPU_OF_ONE(name) NPU_COUNTED_OR_WHOLE(name, src, (NPU_DST_SRC), src)
#define NPU_OF_ONE_COUNTED(name) NPU_COUNTED(name, (NPU_REUSING), (NPU_DST_SRC), src)
#define NPU_GELU(name)                                                                             \
    NPU_COUNTED(name, (typename T, bool highPrecision = false, bool highPerformance = false),      \
                (NPU_DST_SRC), src)
#define NPU_OF_TWO(name)                                                                           \
    NPU_COUNTED_OR_WHOLE(name, other, (NPU_DST_SRC, npupool::Local<T> other), src, other)
#define NPU_WITH_LIMIT(name)                                                                       \
    NPU_BOTH_FORMS(name, (NPU_REUSING), (NPU_DST_SRC), (T limit, uint32_t count, NPU_SITE),        \
                   NPU_APPLY(name, count, src, limit))

/* Defines a config, its default and its choice of algorithms, which the model does not tell apart.
 */
#define NPU_ALGORITHMS(name, default_name, usual, other)                                           \
    enum class name##Algo{usual, other};                                                           \
    struct name##Config {                                                                          \
        name##Algo algo = name##Algo::usual;                                                       \
    };                                                                                             \
    constexpr name##Config default_name = {};

namespace AscendC
{

/* clang-format off */
NPU_OF_ONE(Sin) NPU_OF_ONE(Cos) NPU_OF_ONE(Tan) NPU_OF_ONE(Asin) NPU_OF_ONE(Acos) NPU_OF_ONE(Atan)
NPU_OF_ONE(Sinh) NPU_OF_ONE(Cosh) NPU_OF_ONE(Tanh)
NPU_OF_ONE(Asinh) NPU_OF_ONE(Acosh) NPU_OF_ONE(Atanh)
NPU_OF_ONE(Log) NPU_OF_ONE(Log2) NPU_OF_ONE(Log10) NPU_OF_ONE(Erf) NPU_OF_ONE(Erfc)
NPU_OF_ONE(Trunc) NPU_OF_ONE(Frac) NPU_OF_ONE(Sign) NPU_OF_ONE(Sigmoid)
NPU_OF_ONE_COUNTED(Floor) NPU_OF_ONE_COUNTED(Ceil) NPU_OF_ONE_COUNTED(Round)
NPU_GELU(Gelu) NPU_GELU(FasterGelu) NPU_GELU(FasterGeluV2)
NPU_OF_TWO(Power) NPU_OF_TWO(Fmod) NPU_OF_TWO(Xor) NPU_OF_TWO(GeGLU) NPU_OF_TWO(ReGlu)
NPU_WITH_LIMIT(ClampMax) NPU_WITH_LIMIT(ClampMin)

NPU_BOTH_FORMS(Lgamma, (NPU_REUSING), (NPU_DST_SRC), (uint32_t count, NPU_SITE),
               NPU_APPLY_REUSING(Lgamma, count, src))
NPU_BOTH_FORMS_NAMED(Digamma, (NPU_REUSING), (NPU_DST_SRC), (uint32_t count, NPU_SITE),
                     NPU_APPLY_REUSING(Digamma, count, src))
NPU_BOTH_FORMS(Exp, (typename T, uint8_t taylorExpandLevel, bool isReuseSource = false),
               (NPU_DST_SRC), (uint32_t count, NPU_SITE),
               options.needs_no_room = taylorExpandLevel == 0;
               NPU_APPLY_REUSING(Exp, count, src))
NPU_COUNTED_OR_WHOLE(Power, src, (NPU_DST_SRC, const T &exponent), src, exponent)
NPU_COUNTED_OR_WHOLE(Power, src, (npupool::Local<T> dst, const T &base, npupool::Local<T> src),
                     base, src)
NPU_COUNTED_OR_WHOLE(SwiGLU, gate, (LocalTensor<T> &dst, npupool::Local<T> src,
                                    npupool::Local<T> gate, float beta), src, gate, beta)

template <NPU_REUSING>
void Silu(NPU_DST_SRC, uint32_t count, NPU_SITE)
{
    const npu_routine_options options = {};
    NPU_APPLY(Silu, count, src);
}

template <NPU_REUSING>
void Swish(NPU_DST_SRC, uint32_t count, T beta, NPU_SITE)
{
    const npu_routine_options options = {};
    NPU_APPLY(Swish, count, src, beta);
}
/* clang-format on */

template <typename T, typename U, bool isReuseSource = false>
void Axpy(npupool::Local<T> dst, npupool::Local<U> src, U factor, npupool::Local<uint8_t> room,
          uint32_t count, NPU_SITE)
{
    static_assert(
        std::is_same_v<U, T> || std::is_same_v<U, half>,
        "Axpy takes a source of half, or of its destination's type; Axpy 的源操作数应为 half 或与目的操作数同类型");
    npu_routine_options options = npupool::in_room(room);
    options.needs_no_room = !std::is_same_v<T, half>;
    NPU_APPLY(Axpy, count, src, factor, dst);
}

/* Other chips lack these names, and their projects may use them for classes of their own. */
#if NPUPOOL_AICORE == 310

NPU_ALGORITHMS(Sin, defaultSinConfig, POLYNOMIAL_APPROXIMATION, RADIAN_REDUCTION)
NPU_ALGORITHMS(Cos, defaultCosConfig, POLYNOMIAL_APPROXIMATION, RADIAN_REDUCTION)
NPU_ALGORITHMS(Atan, defaultAtanConfig, TAYLOR_EXPANSION, POLYNOMIAL_APPROXIMATION)
NPU_ALGORITHMS(Tanh, DEFAULT_TANH_CONFIG, INTRINSIC, SUBSECTION_COMPENSATION)
NPU_ALGORITHMS(Erf, defaultErfConfig, PADE_APPROXIMATION, SUBSECTION_POLYNOMIAL_APPROXIMATION)
NPU_ALGORITHMS(Power, defaultPowerConfig, INTRINSIC, DOUBLE_FLOAT_TECH)

#define NPU_REUSE_CONFIG(name, default_name)                                                       \
    struct name##Config {                                                                          \
        bool isReuseSource;                                                                        \
    };                                                                                             \
    constexpr name##Config default_name = {false};
#define NPU_CONFIG_FIRST(name, default_name, parameters, ...)                                      \
    NPU_REUSE_CONFIG(name, default_name)                                                           \
    NPU_COUNTED(name, (const name##Config &config = default_name, typename T), parameters,         \
                __VA_ARGS__)
#define NPU_BITWISE(name, default_name)                                                            \
    NPU_CONFIG_FIRST(name, default_name, (NPU_DST_SRC, npupool::Local<T> other), src, other)

NPU_OF_TWO(Hypot)
NPU_BITWISE(BitwiseAnd, DEFAULT_BITWISE_AND_CONFIG)
NPU_BITWISE(BitwiseOr, DEFAULT_BITWISE_OR_CONFIG)
NPU_BITWISE(BitwiseXor, DEFAULT_BITWISE_XOR_CONFIG)
NPU_CONFIG_FIRST(BitwiseNot, DEFAULT_BITWISE_NOT_CONFIG, (NPU_DST_SRC), src)
NPU_CONFIG_FIRST(Rint, DEFAULT_RINT_CONFIG, (NPU_DST_SRC), src)
NPU_CONFIG_FIRST(Fma, DEFAULT_FMA_CONFIG,
                 (NPU_DST_SRC, npupool::Local<T> factor, npupool::Local<T> term), src, factor, term)
NPU_REUSE_CONFIG(Clamp, DEFAULT_CLAMP_CONFIG)
NPU_REUSE_CONFIG(SinCos, DEFAULT_SINCOS_CONFIG)

/* These take tensors of T, and give 1 or 0 in D. */
#define NPU_PREDICATE(name, default_name, parameters, ...)                                         \
    NPU_REUSE_CONFIG(name, default_name)                                                           \
    NPU_BOTH_FORMS(name, (const name##Config &config = default_name, typename D, typename T),      \
                   (npupool::Local<D> dst, NPU_LIST parameters), (uint32_t count, NPU_SITE),       \
                   NPU_APPLY(name, count, __VA_ARGS__))
#define NPU_LOGICAL(name, default_name)                                                            \
    NPU_PREDICATE(name, default_name, (npupool::Local<T> src, npupool::Local<T> other), src, other)

NPU_PREDICATE(IsNan, DEFAULT_IS_NAN_CONFIG, (npupool::Local<T> src), src)
NPU_PREDICATE(IsInf, DEFAULT_IS_INF_CONFIG, (npupool::Local<T> src), src)
NPU_PREDICATE(LogicalNot, DEFAULT_LOGICAL_NOT_CONFIG, (npupool::Local<T> src), src)
NPU_LOGICAL(LogicalAnd, DEFAULT_LOGICAL_AND_CONFIG)
NPU_LOGICAL(LogicalOr, DEFAULT_LOGICAL_OR_CONFIG)
NPU_LOGICAL(LogicalXor, DEFAULT_LOGICAL_XOR_CONFIG)

template <typename T, typename D>
void IsFinite(npupool::Local<D> dst, npupool::Local<T> src, uint32_t count, NPU_SITE)
{
    const npu_routine_options options = {};
    NPU_APPLY(IsFinite, count, src);
}

/* Each limit is a tensor or a number. */
template <const ClampConfig &config = DEFAULT_CLAMP_CONFIG, typename T, typename U, typename S>
void Clamp(NPU_DST_SRC, const U &low, const S &high, uint32_t count, NPU_SITE)
{
    const npu_routine_options options = {};
    NPU_APPLY(Clamp, count, src, low, high);
}

NPU_BOTH_FORMS(SinCos, (const SinCosConfig &config = DEFAULT_SINCOS_CONFIG, typename T),
               (npupool::Local<T> sines, npupool::Local<T> cosines, npupool::Local<T> src),
               (uint32_t count, NPU_SITE), NPU_REQUIRE_ROUTINE(SinCos, T);
               npupool::apply(site, options, NPU_ROUTINE_Sin, count, sines.place, src);
               npupool::apply(site, options, NPU_ROUTINE_Cos, count, cosines.place, src))

#endif

} // namespace AscendC

#endif

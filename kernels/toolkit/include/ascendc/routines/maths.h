/* High-level functions of each element: maths and activations. */
#ifndef ASCENDC_ROUTINES_MATHS_H
#define ASCENDC_ROUTINES_MATHS_H

#include "call.h"

namespace npupool
{

template <typename... Sources>
void apply(Site site, npu_routine routine, uint32_t count, const npu_tensor &destination,
           const Sources &...sources)
{
    const npu_apply_call call = {routine, count, &destination, {source(sources)...}};
    npu_apply(site, &call);
}

} // namespace npupool

#define NPU_APPLY(name, count, ...)                                                                \
    NPU_REQUIRE_ROUTINE(name, T);                                                                  \
    npupool::apply(site, NPU_ROUTINE_##name, count, dst.place, __VA_ARGS__)

#define NPU_CONFIGURED typename T, bool isReuseSource = false, const auto & ...config

/* The forms with a count, and also those that take the whole of `src`. */
#define NPU_COUNTED(name, options, parameters, ...)                                                \
    NPU_BOTH_FORMS(name, options, parameters, (uint32_t count, NPU_SITE),                          \
                   NPU_APPLY(name, count, __VA_ARGS__))
#define NPU_COUNTED_OR_WHOLE(name, parameters, ...)                                                \
    NPU_COUNTED(name, (NPU_CONFIGURED), parameters, __VA_ARGS__)                                   \
    NPU_BOTH_FORMS(name, (NPU_CONFIGURED), parameters, (NPU_SITE),                                 \
                   NPU_APPLY(name, src.GetSize(), __VA_ARGS__))

#define NPU_OF_ONE(name) NPU_COUNTED_OR_WHOLE(name, (NPU_DST_SRC), src)
#define NPU_OF_ONE_COUNTED(name) NPU_COUNTED(name, (NPU_ANY_OPTIONS), (NPU_DST_SRC), src)
#define NPU_OF_TWO(name)                                                                           \
    NPU_COUNTED_OR_WHOLE(name, (NPU_DST_SRC, npupool::Local<T> other), src, other)
#define NPU_WITH_LIMIT(name)                                                                       \
    NPU_BOTH_FORMS(name, (NPU_ANY_OPTIONS), (NPU_DST_SRC), (T limit, uint32_t count, NPU_SITE),    \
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
NPU_OF_ONE_COUNTED(Lgamma) NPU_OF_ONE_COUNTED(Digamma) NPU_OF_ONE_COUNTED(Silu)
NPU_OF_ONE_COUNTED(Gelu) NPU_OF_ONE_COUNTED(FasterGelu) NPU_OF_ONE_COUNTED(FasterGeluV2)
NPU_OF_TWO(Power) NPU_OF_TWO(Fmod) NPU_OF_TWO(Xor) NPU_OF_TWO(GeGLU) NPU_OF_TWO(ReGlu)
NPU_WITH_LIMIT(ClampMax) NPU_WITH_LIMIT(ClampMin)

NPU_COUNTED(Exp, (typename T, uint8_t taylorExpandLevel, bool isReuseSource = false),
            (NPU_DST_SRC), src)
NPU_COUNTED_OR_WHOLE(Power, (NPU_DST_SRC, const T &exponent), src, exponent)
NPU_COUNTED_OR_WHOLE(Power, (npupool::Local<T> dst, const T &base, npupool::Local<T> src), base, src)
NPU_COUNTED_OR_WHOLE(SwiGLU, (NPU_DST_SRC, npupool::Local<T> gate, float beta), src, gate, beta)
    /* clang-format on */

    template <NPU_ANY_OPTIONS>
    void Swish(NPU_DST_SRC, uint32_t count, T beta, NPU_SITE)
{
    NPU_APPLY(Swish, count, src, beta);
}

template <typename T, typename U, bool isReuseSource = false>
void Axpy(npupool::Local<T> dst, npupool::Local<U> src, U factor, npupool::Local<uint8_t>,
          uint32_t count, NPU_SITE)
{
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
    NPU_APPLY(IsFinite, count, src);
}

/* Each limit is a tensor or a number. */
template <const ClampConfig &config = DEFAULT_CLAMP_CONFIG, typename T, typename U, typename S>
void Clamp(NPU_DST_SRC, const U &low, const S &high, uint32_t count, NPU_SITE)
{
    NPU_APPLY(Clamp, count, src, low, high);
}

NPU_BOTH_FORMS(SinCos, (const SinCosConfig &config = DEFAULT_SINCOS_CONFIG, typename T),
               (npupool::Local<T> sines, npupool::Local<T> cosines, npupool::Local<T> src),
               (uint32_t count, NPU_SITE), NPU_REQUIRE_ROUTINE(SinCos, T);
               Sin(sines, src, count, site); Cos(cosines, src, count, site))

#endif

} // namespace AscendC

#endif

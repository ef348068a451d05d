/* Matmul, which records its settings for npupool/matmul.h. */
#ifndef LIB_MATMUL_MATMUL_H
#define LIB_MATMUL_MATMUL_H

#include "../../npupool/device.h"
#include "../../npupool/matmul.h"
#include "config.h"

namespace npupool
{

template <typename Type>
constexpr npu_matrix matrix_of()
{
    npu_matrix matrix = {};
    matrix.tensor.dtype = dtype_of<typename Type::T>;
    matrix.tensor.element_bits = sizeof(typename Type::T) * 8;
    matrix.format = Type::format == CubeFormat::NZ         ? NPU_MATRIX_STRIPS
                    : Type::format == CubeFormat::ND_ALIGN ? NPU_MATRIX_PADDED_ROWS
                                                           : NPU_MATRIX_ROWS;
    matrix.batch_layout = Type::layout == LayoutMode::BSNGD   ? NPU_BATCH_BSNGD
                          : Type::layout == LayoutMode::SBNGD ? NPU_BATCH_SBNGD
                                                              : NPU_BATCH_WHOLE_MATRICES;
    return matrix;
}

constexpr MatmulApiStaticTiling static_tiling_of(const MatmulApiStaticTiling &tiling)
{
    return tiling;
}

constexpr MatmulApiStaticTiling static_tiling_of(const MatmulConfig &config)
{
    MatmulApiStaticTiling tiling;
    tiling.cfg = config;
    return tiling;
}

} // namespace npupool

namespace AscendC
{

template <typename A, typename B, typename C, typename Bias = C, const auto &settings = CFG_NORM>
class Matmul
{
    static constexpr MatmulApiStaticTiling fixed = npupool::static_tiling_of(settings);
    static constexpr MatmulConfig config = fixed.cfg;
    using Output = typename C::T;

public:
    void Init(const TCubeTiling *tiling, TPipe * = nullptr)
    {
        NPU_REQUIRE_TYPE(Mmad, typename A::T);
        NPU_USES_CUBE_CORE(A);
        if (config.isPartialOutput || config.enableMixDualMaster ||
            !std::is_same_v<typename A::T, typename B::T>)
            npu_report_unsupported(
                "Matmul with partial output, two masters or inputs of two types");
        state = {tiling ? *tiling : TCubeTiling(), npupool::matrix_of<A>(), npupool::matrix_of<B>(),
                 npupool::matrix_of<C>()};
#define NPU_FIELD(name) state.tiling.name = fixed.name == -1 ? state.tiling.name : fixed.name;
#include "../../npupool/cube_tiling.def"
#undef NPU_FIELD
        state.splits_channels = config.isEnableChannelSplit;
        state.reuses_bias = !config.isBiasBatch;
        state.loads_in_steps = config.doMultiDataLoad || config.doSpecialMDL;
        const npu_cube_tiling &given = state.tiling;
        SetSingleShape(given.singleCoreM, given.singleCoreN, given.singleCoreK);
        if (tiling)
            SetOrgShape(tiling->M, tiling->N, tiling->Ka, tiling->Kb);
        else
            SetOrgShape(given.singleCoreM, given.singleCoreN, given.singleCoreK);
        /* With a tiling at hand, a constant share is only an upper bound. */
        if (tiling && tiling->singleCoreM > 0)
            SetSingleShape(tiling->singleCoreM, tiling->singleCoreN, tiling->singleCoreK);
    }

    void SetOrgShape(int m, int n, int k)
    {
        SetOrgShape(m, n, k, k);
    }

    void SetOrgShape(int m, int n, int ka, int kb, int kc = 0)
    {
        state.whole_m = m;
        state.whole_n = n;
        state.whole_ka = ka;
        state.whole_kb = kb;
        state.whole_kc = kc;
        npu_matmul_restart(&state);
    }

    void SetSingleShape(int m, int n, int k)
    {
        SetTail(m, n, k);
    }

    void SetTail(int m = -1, int n = -1, int k = -1)
    {
        state.single = {m == -1 ? state.single.m : m, n == -1 ? state.single.n : n,
                        k == -1 ? state.single.k : k};
        npu_matmul_restart(&state);
    }

    template <typename Offset>
    void SetTensorA(const npupool::Tensor<typename A::T, Offset> &tensor, bool transposes = false)
    {
        set_input(state.left, tensor, transposes);
    }

    template <typename Offset>
    void SetTensorB(const npupool::Tensor<typename B::T, Offset> &tensor, bool transposes = false)
    {
        set_input(state.right, tensor, transposes);
    }

    template <typename Offset>
    void SetBias(const npupool::Tensor<typename Bias::T, Offset> &tensor)
    {
        state.bias = tensor.place;
    }

    void DisableBias()
    {
        state.bias = {};
    }
    void ClearBias()
    {
        DisableBias();
    }
    void SetQuantVector(const GlobalTensor<uint64_t> &tensor)
    {
        state.quantizations = tensor.place;
    }

    void SetQuantScalar(uint64_t quantization)
    {
        state.scales = true;
        state.quantization = quantization;
    }

    void SetHF32(bool enabled = false, int32_t rounding = 0)
    {
        state.uses_hf32 = enabled;
        state.hf32_ties_away = rounding;
    }

    template <bool sync = true>
    bool Iterate(bool accumulates = false, NPU_SITE)
    {
        if (sync || !npu_get(NPU_IS_VECTOR_CORE))
            return npu_matmul_iterate(site, &state, accumulates, nullptr);
        npu_matmul_run_ahead(site, &state);
        return true;
    }

    template <bool sync = true, typename T>
    bool Iterate(bool accumulates, const LocalTensor<T> &sum, NPU_SITE)
    {
        return npu_matmul_iterate(site, &state, accumulates, &sum.place);
    }

    template <bool sync = true, typename Offset>
    void GetTensorC(const npupool::Tensor<Output, Offset> &tensor, uint8_t atomic = 0,
                    bool sequential = false, NPU_SITE)
    {
        const npu_matmul_output output = {tensor.place, atomic,
                                          sequential || (!sync && sizeof(Offset) == 4)};
        npu_matmul_take_tile(site, &state, &output);
    }

    template <bool sync = true, typename Offset>
    void IterateAll(const npupool::Tensor<Output, Offset> &tensor, uint8_t atomic = 0,
                    bool sequential = false, bool /* waitIterateAll */ = false,
                    bool is_fake = false, NPU_SITE)
    {
        const npu_matmul_output output = {tensor.place, atomic, sequential};
        if (!is_fake)
            npu_matmul_all(site, &state, &output);
    }

    template <bool sync = true, bool waits = false, typename Offset>
    void IterateBatch(const npupool::Tensor<Output, Offset> &tensor, uint32_t batchA,
                      uint32_t batchB, bool sequential, uint32_t = 0, uint32_t = 0, uint32_t = 0,
                      bool = false, uint8_t atomic = 0, NPU_SITE)
    {
        const npu_matmul_output output = {tensor.place, atomic, sequential};
        npu_matmul_batch(site, &state, &output, batchA, batchB);
    }

    void End()
    {
        npu_matmul_restart(&state);
    }

    /* The model has finished when the asynchronous calls return, and needs no room of the kernel's.
     */
    void WaitIterateAll() {}
    void WaitIterateBatch() {}
    void SetSubBlockIdx(uint8_t) {}
    void SetLocalWorkspace(const LocalTensor<uint8_t> &) {}

    template <typename... Workspace>
    void SetWorkspace(const Workspace &...)
    {
    }

private:
    template <typename Tensor>
    void set_input(npu_matrix &matrix, const Tensor &tensor, bool transposes)
    {
        matrix.tensor = tensor.place;
        matrix.local_bytes = tensor.bytes;
        matrix.is_transposed = transposes;
        npu_matmul_restart(&state);
    }

    npu_matmul state = {};
};

template <typename A, typename B, typename C, typename Bias = C, const auto &settings = CFG_NORM>
using MatmulImpl = Matmul<A, B, C, Bias, settings>;

} // namespace AscendC

namespace matmul = AscendC;

namespace npupool
{

/* Objects alternate with their tilings. An object may come without one, to be given it by Init. */
template <typename Object, typename... Rest>
void register_matmuls(Object &object, const TCubeTiling *tiling = nullptr, Rest &&...rest)
{
    object.Init(tiling);
    if constexpr (sizeof...(rest) > 0)
        register_matmuls(rest...);
}

#ifdef ASCENDC_CUBE_ONLY
static constexpr bool matmul_is_cube_only = true;
#else
static constexpr bool matmul_is_cube_only = false;
#endif

} // namespace npupool

#define REGIST_MATMUL_OBJ(pipe, workspace, ...)                                                    \
    if (npu_matmul_is_bystander(::npupool::matmul_is_cube_only))                                   \
        return;                                                                                    \
    ::npupool::register_matmuls(__VA_ARGS__)

#endif

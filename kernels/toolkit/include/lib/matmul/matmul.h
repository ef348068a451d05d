/* Matmul, which records its settings for npupool/matmul.h. */
#ifndef LIB_MATMUL_MATMUL_H
#define LIB_MATMUL_MATMUL_H

#include "../../npupool/device.h"
#include "../../npupool/matmul.h"
#include "config.h"

namespace npupool
{

#ifdef ASCENDC_CUBE_ONLY
static constexpr bool matmul_is_cube_only = true;
#else
static constexpr bool matmul_is_cube_only = false;
#endif

template <auto copy>
void copy_tile(const npu_tile_request *tile)
{
    copy(AscendC::LocalTensor<int8_t>(Site(tile->site.file, tile->site.line),
                                      AscendC::TPosition::A1, tile->buffer),
         (const __gm__ void *)tile->matrix, tile->row, tile->column, tile->rows, tile->columns,
         tile->user_words[0], tile->user_words[1]);
}

template <typename Type, auto copy = nullptr>
constexpr npu_matrix matrix_of()
{
    npu_matrix matrix = {};
    if constexpr (!std::is_null_pointer_v<decltype(copy)>)
        matrix.copy_tile = copy_tile<copy>;
    matrix.tensor.dtype = dtype_of<typename Type::T>;
    matrix.tensor.element_bits = bits_of<typename Type::T>;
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
    if (config.doBasicBlock || config.doSpecialBasicBlock) {
        tiling.baseM = config.basicM;
        tiling.baseN = config.basicN;
        tiling.baseK = config.basicK;
    }
    return tiling;
}

constexpr bool is_modelled(CubeFormat format)
{
    return format == CubeFormat::ND || format == CubeFormat::NZ || format == CubeFormat::ND_ALIGN ||
           format == CubeFormat::VECTOR;
}

inline void refuse_if(bool is_used, const char *name)
{
    if (is_used)
        npu_report_unsupported(name);
}

} // namespace npupool

namespace AscendC
{

template <typename A, typename B, typename C, typename Bias = C, const auto &settings = CFG_NORM,
          typename Callbacks = MatmulCallBackFunc<>,
          template <const auto &, typename...> class Policy = Impl::Detail::MatmulPolicy>
class Matmul
{
    static constexpr MatmulApiStaticTiling fixed = npupool::static_tiling_of(settings);
    static constexpr MatmulConfig config = fixed.cfg;
    using Output = typename C::T;

public:
    void Init(const TCubeTiling *tiling, TPipe * = nullptr)
    {
        NPU_REQUIRE_TYPE(Mmad, typename A::T);
        NPU_USES_CUBE_CORE(A, !npupool::matmul_is_cube_only);
        refuse_unmodelled_settings();
        state = {tiling ? *tiling : TCubeTiling(), npupool::matrix_of<A, Callbacks::CopyA1>(),
                 npupool::matrix_of<B, Callbacks::CopyB1>(), npupool::matrix_of<C>()};
#define NPU_FIELD(name) state.tiling.name = fixed.name == -1 ? state.tiling.name : fixed.name;
#include "../../npupool/cube_tiling.def"
#undef NPU_FIELD
        state.splits_channels = config.isEnableChannelSplit;
        state.relu = config.enableRelu;
        state.outputs_parts = config.isPartialOutput;
        state.is_shared = A::ibShare && B::ibShare;
        state.computed_tiles = Policy<settings, Matmul, A, B, C, Bias>::tiles;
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

    void SetTensorA(typename A::T)
    {
        npu_report_unsupported("SetTensorA with a scalar");
    }
    void SetTensorB(typename B::T)
    {
        npu_report_unsupported("SetTensorB with a scalar");
    }
    void SetUserDefInfo(uint64_t word)
    {
        state.user_words[0] = word;
    }
    void SetSelfDefineData(uint64_t word)
    {
        state.user_words[1] = word;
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

    template <typename Offset>
    void SetQuantVector(const npupool::Tensor<uint64_t, Offset> &tensor)
    {
        npupool::refuse_if(tensor.place.memory != NPU_GLOBAL, "SetQuantVector with a LocalTensor");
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
        npupool::refuse_if(config.scheduleType == ScheduleType::OUTER_PRODUCT,
                           "Iterate with OUTER_PRODUCT");
        if (sync || !npu_get(NPU_IS_VECTOR_CORE))
            return npu_matmul_iterate(site, &state, accumulates, nullptr);
        npupool::refuse_if(accumulates, "asynchronous Iterate with enPartialSum");
        return npu_matmul_run_ahead(site, &state);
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

    template <bool sync = true>
    GlobalTensor<Output> GetTensorC(uint8_t atomic = 0, bool sequential = false, NPU_SITE)
    {
        npupool::refuse_if(!workspace.place.address, "GetTensorC without SetWorkspace");
        const npu_matmul_output output = {workspace.place, atomic, sequential};
        return workspace[npu_matmul_park_tile(site, &state, &output)];
    }

    template <bool sync = true>
    void GetTensorC(const GlobalTensor<Output> &, const LocalTensor<Output> &, uint8_t = 0,
                    bool = false)
    {
        npu_report_unsupported("GetTensorC into two tensors");
    }

    template <bool sync, bool pads, typename... Arguments>
    void GetTensorC(const Arguments &...)
    {
        npu_report_unsupported("GetTensorC with doPad");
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
                      uint32_t batchB, bool sequential, uint32_t strideA = 0, uint32_t strideB = 0,
                      uint32_t /* reserved */ = 0, bool accumulates = false, uint8_t atomic = 0,
                      NPU_SITE)
    {
        npupool::refuse_if(strideA || strideB, "IterateBatch with matrixStrideA or matrixStrideB");
        npupool::refuse_if(accumulates, "IterateBatch with enPartialSum");
        const npu_matmul_output output = {tensor.place, atomic, sequential};
        npu_matmul_batch(site, &state, &output, batchA, batchB);
    }

    void SetBatchNum(int32_t, int32_t)
    {
        npu_report_unsupported("Matmul::SetBatchNum");
    }

    template <bool sync = true, bool waits = false>
    void IterateNBatch(uint32_t loops, uint32_t batchA, uint32_t batchB, bool sequential,
                       uint32_t strideA = 0, uint32_t strideB = 0, uint32_t = 0, NPU_SITE)
    {
        IterateBatch(workspace, loops * batchA, loops * batchB, sequential, strideA, strideB, 0,
                     false, 0, site);
        taken_batches = 0;
    }

    template <bool sync = true>
    GlobalTensor<Output> GetBatchTensorC(uint32_t batchA, uint32_t batchB, bool = false)
    {
        return workspace[taken_batches++ * ::max(batchA, batchB) * state.single.m * state.single.n];
    }

    template <bool sync = true, typename... Arguments>
    void GetBatchTensorC(const LocalTensor<Output> &, Arguments...)
    {
        npu_report_unsupported("GetBatchTensorC into a LocalTensor");
    }

    void End()
    {
        npu_matmul_restart(&state);
    }

    template <typename T>
    void SetWorkspace(const GlobalTensor<T> &tensor)
    {
        workspace = tensor.template ReinterpretCast<Output>();
    }

    void SetWorkspace(const __gm__ void *start, int)
    {
        workspace.SetGlobalBuffer((__gm__ Output *)start);
    }

    uint8_t GetSubBlockIdx() const
    {
        return AscendC::GetSubBlockIdx();
    }

    /* The model has finished when the asynchronous calls return, and needs no room in UB. */
    void WaitIterateAll() {}
    void WaitIterateBatch() {}
    void SetSubBlockIdx(uint8_t) {}
    void SetLocalWorkspace(const LocalTensor<uint8_t> &) {}

private:
    static void refuse_unmodelled_settings()
    {
        using npupool::is_modelled, npupool::refuse_if;
        refuse_if(!std::is_same_v<typename A::T, typename B::T>, "Matmul with inputs of two types");
        refuse_if(!is_modelled(A::format) || !is_modelled(B::format) || !is_modelled(C::format),
                  "Matmul with a CubeFormat other than ND, ND_ALIGN, NZ and VECTOR");
        refuse_if(config.intraBlockPartSum, "Matmul with intraBlockPartSum");
        refuse_if(config.enableMixDualMaster && npu_get(NPU_IS_VECTOR_CORE),
                  "Matmul with enableMixDualMaster in a mixed kernel");
        refuse_if(!std::is_null_pointer_v<decltype(Callbacks::DataCopyOut)>,
                  "Matmul with a DataCopyOut callback");
    }

    template <typename Tensor>
    void set_input(npu_matrix &matrix, const Tensor &tensor, bool transposes)
    {
        matrix.tensor = tensor.place;
        matrix.local_bytes = tensor.bytes;
        matrix.is_transposed = transposes;
        npu_matmul_restart(&state);
    }

    npu_matmul state = {};
    GlobalTensor<Output> workspace;
    uint64_t taken_batches = 0;
};

template <typename A, typename B, typename C, typename Bias = C, const auto &settings = CFG_NORM,
          typename Callbacks = MatmulCallBackFunc<>,
          template <const auto &, typename...> class Policy = Impl::Detail::MatmulPolicy>
using MatmulImpl = Matmul<A, B, C, Bias, settings, Callbacks, Policy>;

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

} // namespace npupool

#define REGIST_MATMUL_OBJ(pipe, workspace, ...)                                                    \
    if (npu_matmul_is_bystander(::npupool::matmul_is_cube_only))                                   \
        return;                                                                                    \
    ::npupool::register_matmuls(__VA_ARGS__)

#endif

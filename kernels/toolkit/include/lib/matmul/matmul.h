/* Matmul, which records its settings for npupool/matmul.h. */
#ifndef LIB_MATMUL_MATMUL_H
#define LIB_MATMUL_MATMUL_H

#include "../../npupool/device.h"
#include "../../npupool/matmul.h"
#include "config.h"
#include "rules.h"

namespace npupool
{

template <auto copy>
void copy_tile(const npu_tile_request *tile)
{
    copy(AscendC::LocalTensor<int8_t>(Site(tile->site.file, tile->site.line),
                                      AscendC::TPosition::A1, tile->buffer),
         (const __gm__ void *)tile->matrix, tile->row, tile->column, tile->rows, tile->columns,
         tile->user_words[0], tile->user_words[1]);
}

template <typename Type, AscendC::NpuTileLoad copy = nullptr>
constexpr npu_matrix matrix_of()
{
    npu_matrix matrix = {};
    if constexpr (copy != nullptr)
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
    using Chosen = Policy<settings, Matmul, A, B, C, Bias>;
    using Rules = npupool::MatmulRules<A, B, C, Bias, Chosen>;

public:
#ifdef NPUPOOL_DEVICE
    void Init(const __gm__ TCubeTiling *stored, TPipe *pipe = nullptr, NPU_SITE)
    {
        TCubeTiling tiling;
#define NPU_FIELD(name) tiling.name = stored->name;
#include "../../npupool/cube_tiling.def"
#undef NPU_FIELD
        Init(&tiling, pipe, site);
    }

    void Init(std::nullptr_t, TPipe *pipe = nullptr, NPU_SITE)
    {
        Init(static_cast<const TCubeTiling *>(nullptr), pipe, site);
    }
#endif

    void Init(const TCubeTiling *tiling, TPipe * = nullptr, NPU_SITE)
    {
        Rules::template refuse_settings<config>();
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
        state.computed_tiles = Chosen::tiles;
        state.reuses_bias = !config.isBiasBatch;
        state.loads_in_steps = config.doMultiDataLoad || config.doSpecialMDL;
        const npu_cube_tiling &given = state.tiling;
        /* With a tiling at hand, a constant share is only an upper bound. */
        const npu_cube_tiling &share = tiling && tiling->singleCoreM > 0 ? *tiling : given;
        state.single = {share.singleCoreM, share.singleCoreN, share.singleCoreK};
        has_new_inputs = false;
        if (tiling)
            SetOrgShape(tiling->M, tiling->N, tiling->Ka, tiling->Kb, 0, site);
        else
            SetOrgShape(given.singleCoreM, given.singleCoreN, given.singleCoreK, site);
        may_have_bias = tiling && std::is_same_v<std::decay_t<decltype(settings)>, MatmulConfig>
                            ? tiling->isBias != 0
                            : config.enableSetBias;
        Rules::template check_settings<config>(site);
        if (given.baseM > 0)
            Rules::template check_tiling<config>(site, state, tiling);
    }

    void SetOrgShape(int m, int n, int k, NPU_SITE)
    {
        SetOrgShape(m, n, k, k, 0, site);
    }

    void SetOrgShape(int m, int n, int ka, int kb, int kc = 0, NPU_SITE)
    {
        NPU_DEMAND(MATMUL_SHAPE_FIRST, !has_new_inputs);
        npu_matmul_restart(site, &state);
        state.whole_m = m;
        state.whole_n = n;
        state.whole_ka = ka;
        state.whole_kb = kb;
        state.whole_kc = kc;
    }

    void SetSingleShape(int m, int n, int k, NPU_SITE)
    {
        SetTail(m, n, k, site);
    }

    void SetTail(int m = -1, int n = -1, int k = -1, NPU_SITE)
    {
        npu_matmul_restart(site, &state);
        state.single = {m == -1 ? state.single.m : m, n == -1 ? state.single.n : n,
                        k == -1 ? state.single.k : k};
        NPU_DEMAND(MATMUL_EMPTY_SHAPE,
                   (m > 0 || m == -1) && (n > 0 || n == -1) && (k > 0 || k == -1), m, n, k);
    }

    template <typename Offset>
    void SetTensorA(const npupool::Tensor<typename A::T, Offset> &tensor, bool transposes = false,
                    NPU_SITE)
    {
        NPU_DEMAND(MATMUL_NIBBLES_TRANSPOSED, !transposes || npupool::bits_of<typename A::T> != 4);
        NPU_DEMAND(MATMUL_BYTES_TRANSPOSED, !transposes || sizeof(typename A::T) != 1);
        set_input<A>(site, state.left, tensor, transposes);
    }

    template <typename Offset>
    void SetTensorB(const npupool::Tensor<typename B::T, Offset> &tensor, bool transposes = false,
                    NPU_SITE)
    {
        set_input<B>(site, state.right, tensor, transposes);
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
    void SetSelfDefineData(uint64_t word, NPU_SITE)
    {
        NPU_DEMAND(MATMUL_DATA_FIRST, !has_new_inputs);
        state.user_words[1] = word;
    }

    template <typename Offset>
    void SetBias(const npupool::Tensor<typename Bias::T, Offset> &tensor, NPU_SITE)
    {
        NPU_DEMAND(MATMUL_BIAS_OFF, may_have_bias);
        Rules::check_bias(site, tensor, state.single.n);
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
    void SetQuantVector(const npupool::Tensor<uint64_t, Offset> &tensor, NPU_SITE)
    {
        NPU_DEMAND(MATMUL_QUANTIZE_FIRST, !state.is_tile_waiting);
        npupool::refuse_if(tensor.place.memory != NPU_GLOBAL, "SetQuantVector with a LocalTensor");
        state.quantizations = tensor.place;
    }

    void SetQuantScalar(uint64_t quantization, NPU_SITE)
    {
        NPU_DEMAND(MATMUL_QUANTIZE_FIRST, !state.is_tile_waiting);
        state.scales = true;
        state.quantization = quantization;
    }

    void SetHF32(bool enabled = false, int32_t rounding = 0, NPU_SITE)
    {
        NPU_DEMAND(MATMUL_HF32, !enabled || !npupool::matmul_is_served());
        state.uses_hf32 = enabled;
        state.hf32_ties_away = rounding;
    }

    template <bool sync = true>
    bool Iterate(bool accumulates = false, NPU_SITE)
    {
        npupool::refuse_if(config.scheduleType == ScheduleType::OUTER_PRODUCT,
                           "Iterate with OUTER_PRODUCT");
        static_assert(
            !config.enableMixDualMaster && !Chosen::has_nine_buffers,
            "With enableMixDualMaster or NBuffer33MatmulPolicy, use IterateAll; 使用 enableMixDualMaster 或 NBuffer33MatmulPolicy 时请改用 IterateAll");
        NPU_DEMAND(MATMUL_OLD_PARTIAL_SUM, !accumulates);
        begin_product(site, sync, false);
        if (sync || !npu_get(NPU_IS_VECTOR_CORE))
            return npu_matmul_iterate(site, &state, accumulates, nullptr);
        npupool::refuse_if(accumulates, "asynchronous Iterate with enPartialSum");
        return npu_matmul_run_ahead(site, &state, &workspace.place);
    }

    template <bool sync = true, typename T>
    bool Iterate(bool accumulates, const LocalTensor<T> &sum, NPU_SITE)
    {
        NPU_DEMAND(MATMUL_OWN_SUM_TYPE, C::pos == TPosition::CO1 && C::format == CubeFormat::NZ);
        begin_product(site, sync, false);
        return npu_matmul_iterate(site, &state, accumulates, &sum.place);
    }

    template <bool sync = true, typename Offset>
    void GetTensorC(const npupool::Tensor<Output, Offset> &tensor, uint8_t atomic = 0,
                    bool sequential = false, NPU_SITE)
    {
        static_assert(
            config.enableGetTensorC && !config.enableMixDualMaster,
            "GetTensorC needs enableGetTensorC, and no enableMixDualMaster; GetTensorC 需要开启 enableGetTensorC，且不能开启 enableMixDualMaster");
        NPU_DEMAND(MATMUL_SEQUENTIAL, !sequential);
        NPU_DEMAND(MATMUL_ASYNCHRONOUS, sync);
        const npu_matmul_output output = {tensor.place, tensor.bytes, atomic,
                                          sequential || (!sync && sizeof(Offset) == 4)};
        npu_matmul_take_tile(site, &state, &output);
    }

    template <bool sync = true>
    GlobalTensor<Output> GetTensorC(uint8_t atomic = 0, bool sequential = false, NPU_SITE)
    {
        const npu_matmul_output output = {workspace.place, 0, atomic, sequential};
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
                    bool sequential = false, bool waits = false, bool is_fake = false, NPU_SITE)
    {
        begin_product(site, sync, sequential);
        NPU_DEMAND(MATMUL_ALL_LOCALLY, tensor.place.memory == NPU_GLOBAL);
        signals_due += !sync && waits;
        const npu_matmul_request request = {{tensor.place, tensor.bytes, atomic, sequential},
                                            !sync};
        if (!is_fake)
            npu_matmul_ask(site, &state, &request);
    }

    template <bool sync = true, bool waits = false, typename Offset>
    void IterateBatch(const npupool::Tensor<Output, Offset> &tensor, uint32_t batchA,
                      uint32_t batchB, bool sequential, uint32_t strideA = 0, uint32_t strideB = 0,
                      uint32_t /* reserved */ = 0, bool accumulates = false, uint8_t atomic = 0,
                      NPU_SITE)
    {
        npupool::refuse_if(strideA || strideB, "IterateBatch with matrixStrideA or matrixStrideB");
        npupool::refuse_if(accumulates, "IterateBatch with enPartialSum");
        const npu_matmul_request request = {
            {tensor.place, tensor.bytes, atomic, sequential}, !sync, true, batchA, batchB};
        request_batches(site, request, 1, waits);
    }

    void SetBatchNum(int32_t, int32_t)
    {
        npu_report_unsupported("Matmul::SetBatchNum");
    }

    template <bool sync = true, bool waits = false>
    void IterateNBatch(uint32_t loops, uint32_t batchA, uint32_t batchB, bool sequential,
                       uint32_t strideA = 0, uint32_t strideB = 0, uint32_t = 0, NPU_SITE)
    {
        npupool::refuse_if(strideA || strideB, "IterateBatch with matrixStrideA or matrixStrideB");
        NPU_DEMAND(BATCH_LOOP, config.isNBatch && workspace.place.address);
        const npu_matmul_request request = {
            {workspace.place, 0, 0, sequential}, !sync, true, batchA, batchB};
        request_batches(site, request, loops, waits);
        taken_batches = 0;
    }

    template <bool sync = true>
    GlobalTensor<Output> GetBatchTensorC(uint32_t batchA, uint32_t batchB, bool = false, NPU_SITE)
    {
        NPU_DEMAND(BATCH_RESULT, !sync);
        npu_matmul_wait(site);
        return workspace[taken_batches++ * ::max(batchA, batchB) * state.single.m * state.single.n];
    }

    template <bool sync = true, typename... Arguments>
    void GetBatchTensorC(const LocalTensor<Output> &, Arguments...)
    {
        npu_report_unsupported("GetBatchTensorC into a LocalTensor");
    }

    void End(NPU_SITE)
    {
        has_new_inputs = false;
        npu_matmul_restart(site, &state);
    }

    template <typename T>
    void SetWorkspace(GlobalTensor<T> &tensor)
    {
        workspace = tensor.template ReinterpretCast<Output>();
    }

    void SetWorkspace(const __gm__ void *start, int)
    {
        workspace.SetGlobalBuffer((__gm__ Output *)start);
    }

    uint8_t GetSubBlockIdx(NPU_SITE) const
    {
        NPU_DEMAND(MATMUL_SUB_BLOCK, false);
        return AscendC::GetSubBlockIdx();
    }

    void SetSubBlockIdx(uint8_t, NPU_SITE)
    {
        NPU_DEMAND(MATMUL_SUB_BLOCK, false);
    }

    void WaitIterateAll(NPU_SITE)
    {
        NPU_DEMAND(MATMUL_WAIT, signals_due > 0 || !npupool::matmul_is_served());
        signals_due -= signals_due > 0;
        npu_matmul_wait(site);
    }

    void WaitIterateBatch(NPU_SITE)
    {
        WaitIterateAll(site);
    }

    void SetLocalWorkspace(const LocalTensor<uint8_t> &room)
    {
        local_workspace_bytes = room.bytes;
    }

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
        refuse_if(Callbacks::DataCopyOut != nullptr, "Matmul with a DataCopyOut callback");
    }

    template <typename Type, typename Tensor>
    void set_input(npupool::Site site, npu_matrix &matrix, const Tensor &tensor, bool transposes)
    {
        NPU_DEMAND(MATMUL_TRANSPOSED, !transposes || Type::isTrans);
        NPU_DEMAND(MATMUL_NOT_TRANSPOSED,
                   transposes || !Type::isTrans || sizeof(typename Type::T) == 2);
        npu_matmul_restart(site, &state);
        has_new_inputs = true;
        matrix.tensor = tensor.place;
        matrix.local_bytes = tensor.bytes;
        matrix.is_transposed = transposes;
    }

    void begin_product(npupool::Site site, bool sync, bool sequential)
    {
        has_new_inputs = false;
        NPU_DEMAND(MATMUL_ASYNCHRONOUS, sync);
        NPU_DEMAND(MATMUL_SEQUENTIAL, !sequential);
        NPU_DEMAND(MATMUL_LOCAL_WORKSPACE,
                   local_workspace_bytes >= Rules::converted_bytes(state.tiling));
        Rules::template check_product<config>(site, state);
    }

    void request_batches(npupool::Site site, npu_matmul_request request, uint32_t loops, bool waits)
    {
        begin_product(site, !request.is_asynchronous, false);
        Rules::template check_batch<config>(site, state, request);
        signals_due += request.is_asynchronous && waits;
        request.left_count *= loops;
        request.right_count *= loops;
        npu_matmul_ask(site, &state, &request);
    }

    npu_matmul state = {};
    GlobalTensor<Output> workspace;
    uint64_t taken_batches = 0, local_workspace_bytes = 0;
    uint32_t signals_due = 0; /* That asynchronous calls have asked for, and no wait has taken. */
    bool has_new_inputs = false, may_have_bias = true;
};

template <typename A, typename B, typename C, typename Bias = C, const auto &settings = CFG_NORM,
          typename Callbacks = MatmulCallBackFunc<>,
          template <const auto &, typename...> class Policy = Impl::Detail::MatmulPolicy>
using MatmulImpl = Matmul<A, B, C, Bias, settings, Callbacks, Policy>;

} // namespace AscendC

namespace matmul = AscendC;

namespace npupool
{

/* Objects alternate with their tilings. One alone may be given its tiling later, by Init. */
template <typename Object, typename Tiling = const TCubeTiling *, typename... Rest>
void start_matmuls(Site site, Object &object, Tiling tiling = nullptr, Rest &...rest)
{
    object.Init(tiling, nullptr, site);
    if constexpr (sizeof...(rest) > 0)
        npupool::start_matmuls(site, rest...);
}

template <typename... Arguments>
void register_matmuls(Site site, uint64_t workspace, Arguments &&...arguments)
{
    npu_matmul_register(site, workspace, (sizeof...(arguments) + 1) / 2);
    npupool::start_matmuls(site, arguments...);
}

} // namespace npupool

/* Only where cores are split does the vendor's macro use its workspace. */
#if NPUPOOL_AICORE == 220 && !defined(ASCENDC_CUBE_ONLY)
#define NPU_MATMUL_WORKSPACE(workspace) (uint64_t)(workspace)
#else
#define NPU_MATMUL_WORKSPACE(workspace) 0
#endif

#define REGIST_MATMUL_OBJ(pipe, workspace, ...)                                                    \
    if (npu_matmul_is_bystander(::npupool::matmul_is_cube_only))                                   \
        return;                                                                                    \
    ::npupool::register_matmuls(::npupool::Site(), NPU_MATMUL_WORKSPACE(workspace), __VA_ARGS__)

#endif

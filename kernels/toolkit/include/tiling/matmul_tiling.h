/* The host's classes that choose a TCubeTiling. They gather a request for cube_tiling.h. */
#ifndef TILING_MATMUL_TILING_H
#define TILING_MATMUL_TILING_H

#include "npupool/layouts.h"
#include "npupool/routine_types.h"
#include "register/tilingdata_base.h"
#include "tiling/platform/platform_ascendc.h"

namespace optiling
{
BEGIN_TILING_DATA_DEF(TCubeTiling)
#define NPU_FIELD(name) TILING_DATA_FIELD_DEF(int32_t, name)
#include "npupool/cube_tiling.def"
#undef NPU_FIELD
END_TILING_DATA_DEF
} // namespace optiling

namespace matmul_tiling
{

/* The values are those of ge::DataType, since projects cast one to the other. */
enum class DataType : int32_t {
    DT_FLOAT = 0,
    DT_FLOAT16 = 1,
    DT_INT8 = 2,
    DT_INT32 = 3,
    DT_UINT8 = 4,
    DT_INT16 = 6,
    DT_BF16 = 27,
    DT_BFLOAT16 = DT_BF16,
    DT_UNDEFINED = 28,
    DT_INT4 = 29,
};

enum class TPosition : int32_t {
    NPU_POSITIONS
};
enum class CubeFormat : int32_t {
    NPU_CUBE_FORMATS
};
enum class MatrixTraverse : int32_t {
    NOSET,
    FIRSTM,
    FIRSTN
};
enum class DequantType : int32_t {
    SCALAR,
    TENSOR
};
enum class ScheduleType : int32_t {
    INNER_PRODUCT,
    OUTER_PRODUCT,
    N_BUFFER_33
};
enum class MatrixMadType : int32_t {
    NORMAL,
    HF32
};

struct MatmulConfigParams {
    MatmulConfigParams(int32_t type = 1, bool cachesInUb = false,
                       ScheduleType schedule = ScheduleType::INNER_PRODUCT,
                       MatrixTraverse order = MatrixTraverse::NOSET, bool vectorNd2Nz = false)
        : mmConfigType(type), enableL1CacheUB(cachesInUb), scheduleType(schedule), traverse(order),
          enVecND2NZ(vectorNd2Nz)
    {
    }

    int32_t mmConfigType;
    bool enableL1CacheUB;
    ScheduleType scheduleType;
    MatrixTraverse traverse;
    bool enVecND2NZ;
};

class MatmulApiTilingBase
{
public:
    MatmulApiTilingBase() : chip_(npu_platform_find(nullptr)) {}
    explicit MatmulApiTilingBase(const platform_ascendc::PlatformAscendC &platform)
        : chip_(platform.NpupoolChip())
    {
    }

    int32_t SetAType(TPosition position, CubeFormat, DataType type, bool = false)
    {
        request_.left_is_in_l1 = position == TPosition::TSCM;
        return Set(request_.operand_bits, type == DataType::DT_INT4 ? 4 : SizeOf(type) * 8);
    }
    int32_t SetBType(TPosition position, CubeFormat, DataType, bool = false)
    {
        return Set(request_.right_is_in_l1, position == TPosition::TSCM);
    }

    /* These change nothing in the model's tilings. */
    int32_t SetMadType(MatrixMadType) { return 0; }
    int32_t SetDoubleBuffer(bool, bool, bool, bool, bool = true, bool = true) { return 0; }
    int32_t SetSplitRange(int32_t = -1, int32_t = -1, int32_t = -1, int32_t = -1, int32_t = -1,
                          int32_t = -1)
    {
        return 0;
    }
    int32_t SetBiasType(TPosition, CubeFormat, DataType) { return 0; }
    int32_t SetDequantType(DequantType) { return 0; }

    int32_t SetCType(TPosition position, CubeFormat, DataType type)
    {
        request_.result_is_local = position >= TPosition::VECIN && position <= TPosition::VECCALC;
        return Set(request_.result_bytes, SizeOf(type));
    }

    int32_t SetShape(int32_t m, int32_t n, int32_t k) { return Set(request_.shape, {m, n, k}); }
    int32_t SetOrgShape(int32_t m, int32_t n, int32_t k) { return SetOrgShape(m, n, k, k); }

    int32_t SetOrgShape(int32_t m, int32_t n, int32_t ka, int32_t kb)
    {
        tiling_.M = m;
        tiling_.N = n;
        tiling_.Ka = ka;
        return Set(tiling_.Kb, kb);
    }

    int32_t SetFixSplit(int32_t m = -1, int32_t n = -1, int32_t k = -1)
    {
        return Set(request_.base, {m, n, k});
    }
    int32_t EnableBias(bool hasBias = false) { return Set(tiling_.isBias, int32_t(hasBias)); }
    int32_t SetBias(bool hasBias = false) { return EnableBias(hasBias); }
    int32_t SetBatchNum(int32_t batch) { return Set(tiling_.BatchNum, batch); }
    int32_t SetTraverse(MatrixTraverse order)
    {
        return Set(tiling_.iterateOrder, int32_t(order == MatrixTraverse::FIRSTN));
    }

    int32_t SetBufferSpace(int32_t l1 = -1, int32_t l0c = -1, int32_t ub = -1,
                           int32_t /* bias table */ = -1)
    {
        request_.l1_bytes = l1;
        request_.l0c_bytes = l0c;
        return Set(request_.ub_bytes, ub);
    }

    void SetMatmulConfigParams(const MatmulConfigParams &params)
    {
        if (params.traverse != MatrixTraverse::NOSET)
            SetTraverse(params.traverse);
    }

    template <typename... Fields>
    void SetMatmulConfigParams(int32_t type, Fields... fields)
    {
        SetMatmulConfigParams(MatmulConfigParams(type, fields...));
    }

#define NPUPOOL_SET_LAYOUT(matrix, rows, columns)                                                  \
    int32_t Set##matrix##Layout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d)             \
    {                                                                                              \
        tiling_.matrix##LayoutInfoB = b;                                                           \
        tiling_.matrix##LayoutInfo##rows = s;                                                      \
        tiling_.matrix##LayoutInfoN = n;                                                           \
        tiling_.matrix##LayoutInfoG = g;                                                           \
        return Set(tiling_.matrix##LayoutInfo##columns, d);                                        \
    }

    NPUPOOL_SET_LAYOUT(A, S, D)
    NPUPOOL_SET_LAYOUT(B, S, D)
    NPUPOOL_SET_LAYOUT(C, S1, S2)

    int32_t SetBatchInfoForNormal(int32_t batchA, int32_t batchB, int32_t m, int32_t n, int32_t k)
    {
        SetALayout(batchA, m, 1, 1, k);
        SetBLayout(batchB, n, 1, 1, k);
        return SetCLayout(batchA > batchB ? batchA : batchB, m, 1, 1, n);
    }

    int32_t GetBaseM() const
    {
        return tiling_.baseM;
    }
    int32_t GetBaseN() const
    {
        return tiling_.baseN;
    }
    int32_t GetBaseK() const
    {
        return tiling_.baseK;
    }

    /* Takes the macro-style class or the plain struct, which have one layout. */
    template <typename Tiling>
    int64_t GetTiling(Tiling &tiling)
    {
        static_assert(sizeof tiling == sizeof tiling_, "GetTiling takes a TCubeTiling");
        const npu_axes given = request_.shape;
        SetShape(given.m > 0 ? given.m : tiling_.M, given.n > 0 ? given.n : tiling_.N,
                 given.k > 0 ? given.k : tiling_.Ka);
        if (tiling_.M <= 0)
            SetOrgShape(request_.shape.m, request_.shape.n, request_.shape.k);
        int result = npu_choose_cube_tiling(&tiling_, &request_, chip_);
        std::memcpy(static_cast<void *>(&tiling), &tiling_, sizeof tiling_);
        return result;
    }

protected:
    template <typename T>
    static int32_t Set(T &field, const T &value)
    {
        field = value;
        return 0;
    }

    npu_tiling_request request_ = {{}, {}, {}, {}, {}, {}, 1, false, 16, 4, false, -1, -1, -1};
    npu_cube_tiling tiling_ = {};

private:
    static uint32_t SizeOf(DataType type)
    {
        return ge::GetSizeByDataType(static_cast<ge::DataType>(type));
    }

    const npu_platform *chip_;
};

class MatmulApiTiling : public MatmulApiTilingBase
{
public:
    using MatmulApiTilingBase::MatmulApiTilingBase;
};

using BatchMatmulTiling = MatmulApiTiling;

class MultiCoreMatmulTiling : public MatmulApiTilingBase
{
public:
    using MatmulApiTilingBase::MatmulApiTilingBase;

    int32_t SetDim(int32_t cores) { return Set(request_.cores, cores); }
    int32_t SetSingleShape(int32_t m = -1, int32_t n = -1, int32_t k = -1)
    {
        return Set(request_.single, {m, n, k});
    }
    int32_t SetSingleRange(int32_t maxM = -1, int32_t maxN = -1, int32_t maxK = -1,
                           int32_t minM = -1, int32_t minN = -1, int32_t minK = -1)
    {
        request_.largest_single = {maxM, maxN, maxK};
        return Set(request_.least_single, {minM, minN, minK});
    }
    int32_t SetAlignSplit(int32_t m, int32_t n, int32_t k)
    {
        return Set(request_.single_alignment, {m, n, k});
    }
    void EnableMultiCoreSplitK(bool splits) { request_.splits_k = splits; }
    void SetSplitK(bool splits) { EnableMultiCoreSplitK(splits); }

    int32_t GetSingleShape(int32_t &m, int32_t &n, int32_t &k) const
    {
        m = tiling_.singleCoreM;
        n = tiling_.singleCoreN;
        return Set(k, tiling_.singleCoreK);
    }

    int32_t GetCoreNum(int32_t &cores, int32_t &down, int32_t &across) const
    {
        if (tiling_.usedCoreNum == 0)
            return -1;
        down = (request_.shape.m + tiling_.singleCoreM - 1) / tiling_.singleCoreM;
        across = (request_.shape.n + tiling_.singleCoreN - 1) / tiling_.singleCoreN;
        return Set(cores, tiling_.usedCoreNum);
    }
};

} // namespace matmul_tiling

#endif

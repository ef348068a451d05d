/* LocalTensor and GlobalTensor. */
#ifndef ASCENDC_TENSOR_H
#define ASCENDC_TENSOR_H

#include "../npupool/device.h"
#include "../npupool/layouts.h"
#include "element_types.h"

namespace AscendC
{

enum class TPosition : uint8_t {
    NPU_POSITIONS,
    C2PIPE2GM,
    MAX,
};
using QuePosition = TPosition;

enum class DataFormat : uint8_t {
    ND,
    NZ,
    NCHW,
    NC1HWC0,
    NHWC
};
enum class CacheMode {
    CACHE_MODE_DISABLE,
    CACHE_MODE_NORMAL,
    CACHE_MODE_PERSISTENT
};
enum class CacheRwMode {
    READ = 1,
    WRITE,
    RW
};

using TTagType = int32_t;
constexpr int K_MAX_DIM = 8;

struct ShapeInfo {
    ShapeInfo() = default;
    ShapeInfo(uint8_t rank, const uint32_t dims[], DataFormat format = DataFormat::ND)
        : ShapeInfo(rank, dims, rank, dims, format)
    {
    }
    ShapeInfo(uint8_t rank, const uint32_t dims[], uint8_t original_rank,
              const uint32_t original_dims[], DataFormat format)
        : shapeDim(rank), originalShapeDim(original_rank), dataFormat(format)
    {
        for (int i = 0; i < rank && i < K_MAX_DIM; i++)
            shape[i] = dims[i];
        for (int i = 0; i < original_rank && i < K_MAX_DIM; i++)
            originalShape[i] = original_dims[i];
    }

    uint8_t shapeDim = 0, originalShapeDim = 0;
    uint32_t shape[K_MAX_DIM], originalShape[K_MAX_DIM];
    DataFormat dataFormat = DataFormat::ND;
};

inline int GetShapeSize(const ShapeInfo &info)
{
    int size = 1;
    for (int i = 0; i < info.shapeDim; i++)
        size *= info.shape[i];
    return size;
}

} // namespace AscendC

namespace npupool
{

constexpr npu_memory memory_at(AscendC::TPosition position)
{
    using AscendC::TPosition;
    switch (position) {
    case TPosition::GM:
        return NPU_GLOBAL;
    case TPosition::A1:
    case TPosition::B1:
    case TPosition::C1:
    case TPosition::TSCM:
        return NPU_L1;
    case TPosition::A2:
        return NPU_L0A;
    case TPosition::B2:
        return NPU_L0B;
    case TPosition::CO1:
        return NPU_L0C;
    case TPosition::C2:
        return NPU_BIAS_TABLE;
    case TPosition::C2PIPE2GM:
        return NPU_FIXPIPE_TABLE;
    default:
        return NPU_UB;
    }
}

/* An operator cannot have a default argument, so its index brings the caller's line. */
struct Index {
    template <typename T>
    NPU_INLINE Index(T index, Site caller = Site())
        : value(static_cast<uint64_t>(index)), site(caller)
    {
    }
    uint64_t value;
    Site site;
};

template <typename Compute>
struct Expression {
    Compute compute;
};

/* What both kinds of tensor are. `Offset` is the width in which the hardware indexes them. */
template <typename T, typename Offset>
class Tensor
{
public:
    using PrimType = T;
    using Element = std::conditional_t<sizeof(Offset) == 8, __gm__ T, __ubuf__ T>;

    T GetValue(Offset index, NPU_SITE) const
    {
        require_whole_bytes();
        return *static_cast<T *>(npu_element(site, NPU_OP_GetValue, &place, index, sizeof(T)));
    }

    template <typename Value>
    void SetValue(Offset index, Value value, NPU_SITE) const
    {
        require_whole_bytes();
        *static_cast<T *>(npu_element(site, NPU_OP_SetValue, &place, index, sizeof(T))) =
            static_cast<T>(value);
    }

    /* Only in `cpu` mode does the model not see what is done with the reference. */
    Element &operator()(Index index) const
    {
        require_whole_bytes();
#ifdef NPUPOOL_DEVICE
        return *reinterpret_cast<Element *>(npu_subscript(&place, index.value * sizeof(T)));
#else
        return *static_cast<T *>(
            npu_element(index.site, NPU_OP_Subscript, &place, index.value, sizeof(T)));
#endif
    }

    Offset GetSize() const
    {
        return bytes * 8 / bits_of<T>;
    }
    void SetShapeInfo(const AscendC::ShapeInfo &info)
    {
        shape = info;
    }
    AscendC::ShapeInfo GetShapeInfo() const
    {
        return shape;
    }

    union {
        npu_tensor place = {nullptr,     0,          sizeof(Offset) == 8 ? NPU_GLOBAL : NPU_UB,
                            dtype_of<T>, bits_of<T>, 0};
        /* The vendor's name for a global tensor's place.address, which projects read and set. */
        Element *address_;
    };
    uint64_t bytes = 0;

    /* Makes this a view of the other tensor's memory, from `offset` bytes on. */
    template <typename Other>
    void view(const Other &other, Offset offset)
    {
        place.address = other.place.address ? other.place.address + offset : nullptr;
        place.buffer = other.place.buffer;
        place.memory = other.place.memory;
        place.bypasses_l2 = other.place.bypasses_l2;
        bytes = other.bytes > offset ? other.bytes - offset : 0;
    }

private:
    NPU_INLINE static void require_whole_bytes()
    {
        if constexpr (bits_of<T> == 4)
            npu_report_unsupported("scalar access to int4b_t");
    }

    AscendC::ShapeInfo shape;
};

} // namespace npupool

namespace AscendC
{

template <typename T>
using PrimT = T;

template <typename T>
class LocalTensor : public npupool::Tensor<T, uint32_t>
{
public:
    LocalTensor() = default;
    LocalTensor(TPosition at, uint32_t address, uint32_t count, NPU_SITE)
        : LocalTensor(
              site, at,
              npu_buffer_place(site, npupool::memory_at(at), address, npupool::bytes_of<T>(count)))
    {
    }
    LocalTensor(npupool::Site site, TPosition at, uint16_t buffer) : position(at)
    {
        this->bytes = npu_buffer_locate(site, buffer, &this->place);
    }

    /* Takes an expression of whole tensors, such as `a + b`. */
    template <typename Compute>
    const LocalTensor &operator=(const npupool::Expression<Compute> &expression) const
    {
        expression.compute(*this);
        return *this;
    }

    LocalTensor operator[](uint32_t offset) const
    {
        LocalTensor tail = *this;
        tail.view(*this, npupool::bytes_of<T>(offset));
        return tail;
    }

    template <typename Other>
    LocalTensor<Other> ReinterpretCast() const
    {
        LocalTensor<Other> other;
        other.SetAddrWithOffset(*this, 0);
        return other;
    }

    template <typename Other>
    void SetAddrWithOffset(const LocalTensor<Other> &other, uint32_t offset)
    {
        this->view(other, npupool::bytes_of<Other>(offset));
        position = other.position;
    }

    uint64_t GetPhyAddr(uint32_t offset = 0) const
    {
        return npu_local_pointer(&this->place) + npupool::bytes_of<T>(offset);
    }

    void SetSize(uint32_t count) { this->bytes = npupool::bytes_of<T>(count); }
    void SetBufferLen(uint32_t length) { this->bytes = length; }
    uint32_t GetLength() const { return this->bytes; }
    int32_t GetPosition() const { return static_cast<int32_t>(position); }

    /* The reference omits the rest, with which the operator repositories place tensors by hand. */
    void InitBuffer(uint32_t address, uint32_t count, NPU_SITE)
    {
        *this = LocalTensor(position, address, count, site);
    }

    struct PositionSetter {
        /* Moves the tensor that this is part of to the same offset at that position. */
        void operator=(npupool::Index to)
        {
            auto *tensor = reinterpret_cast<LocalTensor *>(reinterpret_cast<char *>(this) -
                                                           offsetof(LocalTensor, address_));
            uint32_t offset = npu_local_offset(&tensor->place);
            *tensor = LocalTensor(TPosition(to.value), offset, tensor->GetSize(), to.site);
        }
    };
    struct {
        PositionSetter logicPos;
    } address_;

    TPosition position = TPosition::VECCALC;

#if defined(ASCENDC_CPU_DEBUG) || defined(__CCE_KT_TEST__)
    void Print(NPU_SITE) const
    {
        Print(this->GetSize(), site);
    }
    void Print(uint32_t count, NPU_SITE) const
    {
        npu_print_blocks(site, &this->place, count);
    }
#endif
};

template <typename T>
class GlobalTensor : public npupool::Tensor<T, uint64_t>
{
public:
    void SetGlobalBuffer(__gm__ T *start, uint64_t count = 0)
    {
        this->place.address = (uint8_t *)start;
        this->place.bypasses_l2 = 0;
        this->bytes = npupool::bytes_of<T>(count);
    }

    template <CacheRwMode accesses = CacheRwMode::RW>
    void SetL2CacheHint(CacheMode mode)
    {
        this->place.bypasses_l2 =
            mode == CacheMode::CACHE_MODE_DISABLE ? static_cast<uint8_t>(accesses) : 0;
    }

    GlobalTensor operator[](uint64_t offset) const
    {
        GlobalTensor tail = *this;
        tail.view(*this, npupool::bytes_of<T>(offset));
        return tail;
    }

    template <typename Other>
    GlobalTensor<Other> ReinterpretCast() const
    {
        GlobalTensor<Other> other;
        other.view(*this, 0);
        return other;
    }

    __gm__ T *GetPhyAddr(uint64_t offset = 0) const
    {
        return (__gm__ T *)this->place.address + offset;
    }
};

} // namespace AscendC

#endif

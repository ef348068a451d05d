/* How a kernel reads a dynamic input or output. kernels/toolkit/aclnn/launch.c lays the list out.
 */
#ifndef KERNEL_OPERATOR_LIST_TENSOR_INTF_H
#define KERNEL_OPERATOR_LIST_TENSOR_INTF_H

#include "kernel_operator.h"

namespace AscendC
{

template <typename T>
class TensorDesc
{
public:
    void SetShapeAddr(uint64_t *shape) { shape_ = shape; }
    uint64_t GetDim() const { return rank_; }
    uint64_t GetIndex() const { return index_; }
    uint64_t GetShape(uint32_t dimension) const { return shape_[dimension]; }
    __gm__ T *GetDataPtr() const { return data_; }

private:
    friend class ListTensorDesc;

    uint64_t *shape_ = nullptr;
    uint32_t rank_ = 0, index_ = 0;
    __gm__ T *data_ = nullptr;
};

class ListTensorDesc
{
public:
    ListTensorDesc() = default;
    ListTensorDesc(__gm__ void *list, uint32_t = UINT32_MAX, uint32_t = UINT32_MAX) { Init(list); }

    void Init(__gm__ void *list, uint32_t = UINT32_MAX, uint32_t = UINT32_MAX)
    {
        shapes_ = static_cast<const __gm__ uint64_t *>(list) + 1;
        addresses_ = shapes_ - 1 + shapes_[-1] / sizeof(uint64_t);
    }

    uint32_t GetSize() const
    {
        uint32_t count = 0;
        for (const __gm__ uint64_t *shape = shapes_; shape < addresses_; shape = Next(shape))
            count++;
        return count;
    }

    template <typename T>
    __gm__ T *GetDataPtr(uint32_t index) const
    {
        return index < GetSize() ? reinterpret_cast<__gm__ T *>(addresses_[index]) : nullptr;
    }

    template <typename T>
    void GetDesc(TensorDesc<T> &description, uint32_t index) const
    {
        const __gm__ uint64_t *shape = shapes_;
        for (uint32_t i = 0; i < index && shape < addresses_; i++)
            shape = Next(shape);
        description.rank_ = shape < addresses_ ? Rank(shape) : 0;
        description.index_ = index;
        description.data_ = GetDataPtr<T>(index);
        for (uint32_t i = 0; i < description.rank_; i++)
            description.shape_[i] = shape[1 + i];
    }

private:
    static uint32_t Rank(const __gm__ uint64_t *shape) { return static_cast<uint32_t>(*shape); }
    static const __gm__ uint64_t *Next(const __gm__ uint64_t *shape)
    {
        return shape + 1 + Rank(shape);
    }

    const __gm__ uint64_t *shapes_ = nullptr, *addresses_ = nullptr;
};

} // namespace AscendC

#endif

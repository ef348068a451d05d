/* Binds tiling and inference functions to an operator's name. */
#ifndef REGISTER_OP_IMPL_REGISTRY_H
#define REGISTER_OP_IMPL_REGISTRY_H

#include "exe_graph/runtime/infer_shape_context.h"
#include "exe_graph/runtime/tiling_context.h"
#include "npupool/registry.h"

namespace gert
{

class OpImplRegisterV2
{
public:
    using TilingKernelFunc = ge::graphStatus (*)(TilingContext *);
    using TilingParseFunc = ge::graphStatus (*)(TilingParseContext *);
    using InferShapeKernelFunc = ge::graphStatus (*)(InferShapeContext *);
    using InferShapeRangeKernelFunc = ge::graphStatus (*)(InferShapeRangeContext *);
    using InferDataTypeKernelFunc = ge::graphStatus (*)(InferDataTypeContext *);

    explicit OpImplRegisterV2(const char *opType) : entry_(npu_implementation_of(opType)) {}

    OpImplRegisterV2 &Tiling(TilingKernelFunc function, size_t = NPU_TILING_CAPACITY)
    {
        entry_->tiling = reinterpret_cast<npu_context_function>(function);
        return *this;
    }

    template <typename CompileInfo>
    OpImplRegisterV2 &TilingParse(TilingParseFunc function)
    {
        entry_->tiling_parse = reinterpret_cast<npu_context_function>(function);
        entry_->compile_info_new = []() -> void * { return new CompileInfo(); };
        entry_->compile_info_free = [](void *info) { delete static_cast<CompileInfo *>(info); };
        return *this;
    }

    OpImplRegisterV2 &InferShape(InferShapeKernelFunc function)
    {
        entry_->infer_shape = reinterpret_cast<npu_context_function>(function);
        return *this;
    }

    OpImplRegisterV2 &InferDataType(InferDataTypeKernelFunc function)
    {
        entry_->infer_data_type = reinterpret_cast<npu_context_function>(function);
        return *this;
    }

    /* These matter only in a graph. */
    OpImplRegisterV2 &InferShapeRange(InferShapeRangeKernelFunc) { return *this; }
    OpImplRegisterV2 &InputsDataDependency(std::initializer_list<int32_t>) { return *this; }
    OpImplRegisterV2 &TilingInputsDataDependency(std::initializer_list<int32_t>) { return *this; }

private:
    npu_implementation *entry_;
};

} // namespace gert

#define NPUPOOL_JOIN_EXPANDED(left, right) left##right
#define NPUPOOL_JOIN(left, right) NPUPOOL_JOIN_EXPANDED(left, right)

#define IMPL_OP(opType)                                                                            \
    static gert::OpImplRegisterV2 NPUPOOL_JOIN(npupool_implementation_, __COUNTER__)               \
        __attribute__((unused)) = gert::OpImplRegisterV2(#opType)
#define IMPL_OP_OPTILING(opType) IMPL_OP(opType)
/* Only a graph moves tiling to the device. A single call still runs it on the host. */
#define DEVICE_IMPL_OP_OPTILING(opType) IMPL_OP(opType)
#define IMPL_OP_INFERSHAPE(opType) IMPL_OP(opType)

#endif

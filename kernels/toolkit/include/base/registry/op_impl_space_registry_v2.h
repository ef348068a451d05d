/* How a unit test finds an operator's functions. All of a process's operators share one space. */
#ifndef BASE_REGISTRY_OP_IMPL_SPACE_REGISTRY_V2_H
#define BASE_REGISTRY_OP_IMPL_SPACE_REGISTRY_V2_H

#include "register/op_impl_registry.h"

namespace gert
{

struct OpImplFunctionsV2 {
    OpImplRegisterV2::TilingKernelFunc tiling;
    OpImplRegisterV2::InferShapeKernelFunc infer_shape;
    OpImplRegisterV2::InferDataTypeKernelFunc infer_datatype;
};

class OpImplSpaceRegistryV2
{
public:
    /* Returns null for an operator that has registered nothing. */
    const OpImplFunctionsV2 *GetOpImpl(const char *opType)
    {
        const npu_implementation *entry = npu_implementation_of(opType);
        if (!entry->tiling && !entry->infer_shape && !entry->infer_data_type)
            return nullptr;
        OpImplFunctionsV2 &functions = known_[opType];
        functions = {reinterpret_cast<decltype(functions.tiling)>(entry->tiling),
                     reinterpret_cast<decltype(functions.infer_shape)>(entry->infer_shape),
                     reinterpret_cast<decltype(functions.infer_datatype)>(entry->infer_data_type)};
        return &functions;
    }

private:
    std::map<std::string, OpImplFunctionsV2> known_;
};

class DefaultOpImplSpaceRegistryV2
{
public:
    static DefaultOpImplSpaceRegistryV2 &GetInstance()
    {
        static DefaultOpImplSpaceRegistryV2 instance;
        return instance;
    }

    std::shared_ptr<OpImplSpaceRegistryV2> GetSpaceRegistry() const { return space_; }

private:
    std::shared_ptr<OpImplSpaceRegistryV2> space_ = std::make_shared<OpImplSpaceRegistryV2>();
};

} // namespace gert

#endif

/* Runs a package's tiling function outside aclnn, on a context made by hand. */
#ifndef TILING_CONTEXT_CONTEXT_BUILDER_H
#define TILING_CONTEXT_CONTEXT_BUILDER_H

#include <cstdio>
#include <memory>
#include <string>
#include <vector>

#include "register/op_impl_registry.h"

namespace context_ascendc
{

using TilingFunc = uint32_t (*)(gert::TilingContext *);

class OpTilingRegistry
{
public:
    bool LoadTilingLibrary(const char *path) const
    {
        const char *complaint = npu_load_host_library(path);
        if (complaint)
            std::fprintf(stderr, "%s\n", complaint);
        return !complaint;
    }

    TilingFunc GetTilingFunc(const char *opType) const
    {
        return reinterpret_cast<TilingFunc>(npu_implementation_of(opType)->tiling);
    }
};

struct KernelRunContextHolder {
    template <typename T>
    T *GetContext() const
    {
        return static_cast<T *>(context.get());
    }

    std::unique_ptr<npu_context, void (*)(npu_context *)> context{npu_context_new(),
                                                                  npu_context_free};
};

class ContextBuilder
{
public:
    ContextBuilder &SetOpNameType(const std::string &name, const std::string &opType)
    {
        npu_context_set_names(context(), name.c_str(), opType.c_str());
        return *this;
    }

    /* IrInstanceNum declares the inputs. */
    ContextBuilder &NodeIoNum(size_t, size_t outputs)
    {
        for (size_t i = 0; i < outputs; i++)
            npu_ports_declare(&context()->outputs, 1);
        return *this;
    }

    ContextBuilder &IrInstanceNum(const std::vector<uint32_t> &counts)
    {
        for (uint32_t count : counts)
            npu_ports_declare(&context()->inputs, count);
        return *this;
    }

    /* The values of a 16-bit floating tensor are given as float. */
    ContextBuilder &AddInputTd(int32_t index, ge::DataType type, ge::Format originFormat,
                               ge::Format storageFormat, const gert::StorageShape &shape,
                               void *values = nullptr)
    {
        npu_host_tensor *tensor = npu_ports_tensor(&context()->inputs, index);
        *tensor = {shape, type, originFormat, storageFormat, nullptr};
        bool isNarrow = type == ge::DT_FLOAT16 || type == ge::DT_BF16;
        if (values)
            npu_context_set_values(context(), tensor, isNarrow ? ge::DT_FLOAT : type, values);
        return *this;
    }

    /* The file holds the values in the tensor's own type. */
    ContextBuilder &AddInputTd(int32_t index, ge::DataType type, ge::Format originFormat,
                               ge::Format storageFormat, const gert::StorageShape &shape,
                               const std::string &path)
    {
        AddInputTd(index, type, originFormat, storageFormat, shape);
        auto *tensor = static_cast<gert::Tensor *>(npu_ports_tensor(&context()->inputs, index));
        std::vector<char> values(tensor->GetSize());
        std::FILE *file = std::fopen(path.c_str(), "rb");
        failed_ |= !file || std::fread(values.data(), 1, values.size(), file) != values.size();
        if (file)
            std::fclose(file);
        npu_context_set_values(context(), tensor, type, values.data());
        return *this;
    }

    ContextBuilder &AddOutputTd(int32_t index, ge::DataType type, ge::Format originFormat,
                                ge::Format storageFormat, const gert::StorageShape &shape)
    {
        *npu_ports_tensor(&context()->outputs, index) = {shape, type, originFormat, storageFormat,
                                                         nullptr};
        return *this;
    }

    /* Attributes are found by their order, so the names are not kept. */
    ContextBuilder &AddAttr(const std::string &, int64_t value)
    {
        return Add(&value, sizeof value);
    }
    ContextBuilder &AddAttr(const std::string &, float value) { return Add(&value, sizeof value); }
    ContextBuilder &AddAttr(const std::string &, bool value) { return Add(&value, sizeof value); }
    ContextBuilder &AddAttr(const std::string &, const std::string &value)
    {
        return Add(value.c_str(), value.size() + 1);
    }
    ContextBuilder &AddAttr(const std::string &, const std::vector<int64_t> &values)
    {
        return AddList(values);
    }
    ContextBuilder &AddAttr(const std::string &, const std::vector<float> &values)
    {
        return AddList(values);
    }
    ContextBuilder &AddAttr(const std::string &, const std::vector<bool> &values)
    {
        return AddList(std::vector<uint8_t>(values.begin(), values.end()));
    }

    ContextBuilder &AddPlatformInfo(const char *soc)
    {
        context()->platform = npu_platform_find(soc);
        return *this;
    }

    ContextBuilder &PlatformInfo(void *platform)
    {
        context()->platform = static_cast<fe::PlatFormInfos *>(platform);
        return *this;
    }

    ContextBuilder &CompileInfo(void *compileInfo)
    {
        context()->compile_info = compileInfo;
        return *this;
    }

    ContextBuilder &TilingData(void *tilingData)
    {
        context()->tiling_data = static_cast<gert::TilingData *>(tilingData);
        return *this;
    }

    ContextBuilder &Workspace(gert::ContinuousVector *sizes)
    {
        context()->workspace_sizes = sizes;
        return *this;
    }

    /* Returns null after an unknown chip or an unreadable file. */
    std::shared_ptr<KernelRunContextHolder> BuildTilingContext()
    {
        return failed_ || !context()->platform ? nullptr : holder_;
    }

private:
    npu_context *context() const { return holder_->context.get(); }

    ContextBuilder &Add(const void *value, size_t size)
    {
        npu_context_add_attribute(context(), value, size);
        return *this;
    }

    template <typename T>
    ContextBuilder &AddList(const std::vector<T> &values)
    {
        npu_context_add_list_attribute(context(), values.data(), values.size(), sizeof(T));
        return *this;
    }

    std::shared_ptr<KernelRunContextHolder> holder_ = std::make_shared<KernelRunContextHolder>();
    bool failed_ = false;
};

} // namespace context_ascendc

#endif

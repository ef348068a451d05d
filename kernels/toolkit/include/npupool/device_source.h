/* What bisheng reads before an Ascend C source, and what the code that it adds there calls. */
#ifndef NPUPOOL_DEVICE_SOURCE_H
#define NPUPOOL_DEVICE_SOURCE_H

#include "launch.h"

/* These come through the preprocessor as they are, for bisheng to read and remove. */
#undef __global__
#undef __aicore__
#undef __vector__
#undef __cube__
#undef __mix__
#undef __ubuf__
#define __global__ __global__
#define __aicore__ __aicore__
#define __vector__ __vector__
#define __cube__ __cube__
#define __mix__ __mix__
#define __ubuf__ __ubuf__

namespace npupool
{

#if !defined(HAVE_WORKSPACE)
constexpr unsigned WORKSPACE_FROM_END = 0;
#elif !defined(HAVE_TILING)
constexpr unsigned WORKSPACE_FROM_END = 1;
#else
constexpr unsigned WORKSPACE_FROM_END = 2;
#endif

/* What a __ubuf__ array becomes. */
template <typename Array>
class LocalArray
{
public:
    LocalArray(NPU_SITE) : address(npu_array_push(site, sizeof(Array))) {}
    LocalArray(const LocalArray &) = delete;
    ~LocalArray() { npu_array_pop(sizeof(Array)); }
    Array &get() const { return *static_cast<Array *>(address); }

private:
    void *address;
};

struct KernelRegistration {
    explicit KernelRegistration(const npu_kernel &kernel) { npu_kernel_register(&kernel); }
};

/* What `kernel<<<blocks, local_bytes, stream>>>` becomes. Every stream runs its work at once. */
template <typename Function>
class KernelLaunch
{
public:
    template <typename... Unused>
    KernelLaunch(const char *name, Function function, uint32_t blocks, const Unused &...)
        : name_(name), function_(function), blocks_(blocks)
    {
    }

    template <typename... Arguments>
    void operator()(Arguments... arguments) const
    {
        launch(npu_kernel_find(name_), blocks_, function_, arguments...);
    }

private:
    const char *name_;
    Function function_;
    uint32_t blocks_;
};

template <typename T>
std::decay_t<T> read_from_host(const void *bytes)
{
    alignas(T) unsigned char copy[sizeof(T)];
    __builtin_memcpy(copy, bytes, sizeof copy);
    return *reinterpret_cast<std::decay_t<T> *>(copy);
}

/* An aclrtlaunch function takes every pointer as void *, and a struct by its host address. */
template <typename Parameter, typename Given>
std::decay_t<Parameter> from_launcher(Given given)
{
    if constexpr (std::is_pointer_v<Given> && !std::is_pointer_v<Parameter>)
        return read_from_host<Parameter>(given);
    else
        return (Parameter)given;
}

template <typename... Parameters, typename... Given>
uint32_t launch_given(const char *name, void (*kernel)(Parameters...), uint32_t blocks,
                      Given... given)
{
    launch(npu_kernel_find(name), blocks, kernel, from_launcher<Parameters>(given)...);
    return 0;
}

template <typename... Parameters>
int launch_packed(const char *name, void (*kernel)(Parameters...), uint32_t blocks,
                  const npu_packed_argument *packed, size_t count)
{
    const npu_packed_argument *checked = packed;
    if (count != sizeof...(Parameters) || ((checked++->size < sizeof(Parameters)) || ...))
        return -1;

    /* Only between braces are arguments read in their order. */
    struct InOrder {
        InOrder(npu_kernel found, uint32_t block_count, void (*function)(Parameters...),
                Parameters... values)
        {
            launch(found, block_count, function, values...);
        }
    };
    InOrder{npu_kernel_find(name), blocks, kernel, read_from_host<Parameters>(packed++->bytes)...};
    return 0;
}

} // namespace npupool

/* Host code may do what a kernel is warned of. bisheng lifts this for each device function. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

#endif

/* How a core comes to call a kernel that npu-cc compiled. */
#ifndef NPUPOOL_ENTRY_H
#define NPUPOOL_ENTRY_H

#include <utility>

#include "../ascendc/language.h"

namespace npupool
{

template <typename T>
T argument_at(size_t index)
{
    static_assert(
        !std::is_reference_v<T>,
        "a kernel's parameter cannot be a reference, so pass a value or a __gm__ pointer; "
        "核函数的参数不能是引用，请传值或 __gm__ 指针");
    alignas(T) unsigned char bytes[sizeof(T)];
    __builtin_memcpy(bytes, npu_argument(index, sizeof bytes), sizeof bytes);
    return *reinterpret_cast<std::remove_reference_t<T> *>(bytes);
}

template <typename Function>
struct Signature;

template <typename Result, typename... Parameters>
struct Signature<Result(Parameters...)> {
    static_assert(std::is_void_v<Result>, "a kernel must return void; 核函数的返回类型必须是 void");
    static constexpr size_t count = sizeof...(Parameters);

    template <auto kernel, size_t... indices>
    static void call(std::index_sequence<indices...>)
    {
        kernel(argument_at<Parameters>(indices)...);
    }
};

template <typename Result, typename... Parameters>
struct Signature<Result(Parameters...) noexcept> : Signature<Result(Parameters...)> {
};

template <auto kernel>
using SignatureOf = Signature<std::remove_pointer_t<decltype(kernel)>>;

/* What an array that a kernel declares in __ubuf__ becomes. */
template <typename Array>
class LocalArray
{
public:
    LocalArray(NPU_SITE) : pointer(npu_array_push(site, sizeof(Array))) {}
    LocalArray(const LocalArray &) = delete;
    ~LocalArray() { npu_array_pop(sizeof(Array)); }
    __ubuf__ Array &get() const { return *reinterpret_cast<__ubuf__ Array *>(pointer); }

private:
    uint64_t pointer;
};

} // namespace npupool

/* npu-cc instantiates this for each kernel. */
template <auto kernel>
void npupool_enter()
{
    using Signature = npupool::SignatureOf<kernel>;
    Signature::template call<kernel>(std::make_index_sequence<Signature::count>());
}

#endif

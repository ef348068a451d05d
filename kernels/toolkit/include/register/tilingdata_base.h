/*
 * Tiling data in the macro style. The class that these macros make has the very layout that the
 * kernel reads, so saving it is a copy. The initialisers of its members tell the builder their
 * names and types, from which it writes the kernel's plain struct.
 */
#ifndef REGISTER_TILINGDATA_BASE_H
#define REGISTER_TILINGDATA_BASE_H

#include <cstring>
#include <type_traits>

#include "graph/types.h"
#include "register/op_impl_registry.h"

namespace npupool
{

template <typename T>
constexpr ge::DataType IntegerDataType(bool isSigned)
{
    return sizeof(T) == 1   ? (isSigned ? ge::DT_INT8 : ge::DT_UINT8)
           : sizeof(T) == 2 ? (isSigned ? ge::DT_INT16 : ge::DT_UINT16)
           : sizeof(T) == 4 ? (isSigned ? ge::DT_INT32 : ge::DT_UINT32)
                            : (isSigned ? ge::DT_INT64 : ge::DT_UINT64);
}

template <typename T>
T NoteTilingField(const char *name, size_t count)
{
    static_assert(std::is_scalar<T>::value && sizeof(T) <= 8,
                  "a tiling field is a number; a struct needs TILING_DATA_FIELD_DEF_STRUCT");
    constexpr ge::DataType type = std::is_same<T, bool>::value    ? ge::DT_BOOL
                                  : std::is_same<T, float>::value ? ge::DT_FLOAT
                                  : std::is_same<T, double>::value
                                      ? ge::DT_DOUBLE
                                      : IntegerDataType<T>(!std::is_unsigned<T>::value);
    npu_layout_add_field(name, type, count);
    return T();
}

/* Constructs an object of the class whose layout has just begun. */
template <typename Class>
Class NoteTilingFields()
{
    Class object;
    npu_layout_end();
    return object;
}

} // namespace npupool

/* The constructor clears the padding too, so that equal fields give equal bytes. */
#define BEGIN_TILING_DATA_DEF(Class)                                                               \
    class alignas(8) Class                                                                         \
    {                                                                                              \
    public:                                                                                        \
        Class() { std::memset(static_cast<void *>(this), 0, sizeof *this); }                       \
        static const char *NpupoolName() { return #Class; }                                        \
        size_t GetDataSize() const { return sizeof *this; }                                        \
        void SaveToBuffer(void *buffer, size_t capacity) const                                     \
        {                                                                                          \
            if (capacity >= sizeof *this)                                                          \
                std::memcpy(buffer, this, sizeof *this);                                           \
        }

#define TILING_DATA_FIELD_DEF(Type, name)                                                          \
    Type name##_ = npupool::NoteTilingField<Type>(#name, 0);                                       \
    void set_##name(Type value)                                                                    \
    {                                                                                              \
        name##_ = value;                                                                           \
    }                                                                                              \
    Type get_##name() const                                                                        \
    {                                                                                              \
        return name##_;                                                                            \
    }

#define TILING_DATA_FIELD_DEF_ARR(Type, count, name)                                               \
    Type name##_[count] = {npupool::NoteTilingField<Type>(#name, count)};                          \
    void set_##name(const Type *values)                                                            \
    {                                                                                              \
        std::memmove(name##_, values, sizeof name##_);                                             \
    }                                                                                              \
    Type *get_##name()                                                                             \
    {                                                                                              \
        return name##_;                                                                            \
    }

#define TILING_DATA_FIELD_DEF_STRUCT(Class, name)                                                  \
    Class name = (npu_layout_begin_nested(#name, Class::NpupoolName()),                            \
                  npupool::NoteTilingFields<Class>());

#define END_TILING_DATA_DEF                                                                        \
    }                                                                                              \
    ;

#define REGISTER_TILING_DATA_CLASS(opType, Class)                                                  \
    static const bool NPUPOOL_JOIN(npupool_layout_, __COUNTER__) __attribute__((unused)) =         \
        (npu_layout_begin(#opType, Class::NpupoolName()), npupool::NoteTilingFields<Class>(),      \
         true);

#endif

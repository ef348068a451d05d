/* The element types of tensors, and the names that each tool has for them. */
#ifndef COMMON_DTYPE_H
#define COMMON_DTYPE_H

#include <stdbool.h>
#include <stddef.h>

/* The values are those of ge::DataType and aclDataType. */
enum dtype {
    DTYPE_FLOAT32 = 0,
    DTYPE_FLOAT16 = 1,
    DTYPE_INT8 = 2,
    DTYPE_INT32 = 3,
    DTYPE_UINT8 = 4,
    DTYPE_INT16 = 6,
    DTYPE_UINT16 = 7,
    DTYPE_UINT32 = 8,
    DTYPE_INT64 = 9,
    DTYPE_UINT64 = 10,
    DTYPE_FLOAT64 = 11,
    DTYPE_BOOL = 12,
    DTYPE_COMPLEX64 = 16,
    DTYPE_BFLOAT16 = 27,
    DTYPE_LIMIT,
};

struct dtype_traits {
    enum dtype dtype;
    const char *name;        /* NumPy's. */
    const char *kernel_name; /* Ascend C's. */
    const char *graph_name;  /* ge::DataType's. */
    const char *short_name;  /* msopgen's. */
    unsigned size;
    bool is_float;
    bool is_signed;
};

/* Both return NULL for a type that is not in the table. */
const struct dtype_traits *dtype_traits(int dtype);
/* Takes any of a type's names, in any case. */
const struct dtype_traits *dtype_find(const char *name);

/* Reads one element, which need not be aligned. A complex number gives its real part. */
double dtype_load(enum dtype dtype, const void *element);
/* Writes one, rounded to the nearest float or cut to an integer. */
void dtype_store(enum dtype dtype, void *element, double value);

#endif

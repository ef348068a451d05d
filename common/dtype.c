#include "common/dtype.h"

#include <glib.h>
#include <stdint.h>
#include <string.h>

#include "common/float16.h"

#define ROW(dtype, ...) [dtype] = {dtype, __VA_ARGS__}

static const struct dtype_traits TRAITS[DTYPE_LIMIT] = {
    ROW(DTYPE_FLOAT32, "float32", "float", "DT_FLOAT", "fp32", 4, true, true),
    ROW(DTYPE_FLOAT16, "float16", "half", "DT_FLOAT16", "fp16", 2, true, true),
    ROW(DTYPE_BFLOAT16, "bfloat16", "bfloat16_t", "DT_BF16", "bf16", 2, true, true),
    ROW(DTYPE_FLOAT64, "float64", "double", "DT_DOUBLE", "double", 8, true, true),
    ROW(DTYPE_COMPLEX64, "complex64", "complex64", "DT_COMPLEX64", "complex64", 8, true, true),
    ROW(DTYPE_INT8, "int8", "int8_t", "DT_INT8", "int8", 1, false, true),
    ROW(DTYPE_INT16, "int16", "int16_t", "DT_INT16", "int16", 2, false, true),
    ROW(DTYPE_INT32, "int32", "int32_t", "DT_INT32", "int32", 4, false, true),
    ROW(DTYPE_INT64, "int64", "int64_t", "DT_INT64", "int64", 8, false, true),
    ROW(DTYPE_UINT8, "uint8", "uint8_t", "DT_UINT8", "uint8", 1, false, false),
    ROW(DTYPE_UINT16, "uint16", "uint16_t", "DT_UINT16", "uint16", 2, false, false),
    ROW(DTYPE_UINT32, "uint32", "uint32_t", "DT_UINT32", "uint32", 4, false, false),
    ROW(DTYPE_UINT64, "uint64", "uint64_t", "DT_UINT64", "uint64", 8, false, false),
    ROW(DTYPE_BOOL, "bool", "bool", "DT_BOOL", "bool", 1, false, false),
};

const struct dtype_traits *dtype_traits(int dtype)
{
    return dtype >= 0 && dtype < DTYPE_LIMIT && TRAITS[dtype].name ? &TRAITS[dtype] : NULL;
}

const struct dtype_traits *dtype_find(const char *name)
{
    for (const struct dtype_traits *row = TRAITS; row < TRAITS + DTYPE_LIMIT; row++) {
        const char *names[] = {row->name, row->kernel_name, row->graph_name, row->short_name};
        for (size_t i = 0; row->name && i < G_N_ELEMENTS(names); i++)
            if (g_ascii_strcasecmp(name, names[i]) == 0)
                return row;
    }
    return NULL;
}

#define LOAD(type) (*(type *)memcpy(&(type){0}, element, sizeof(type)))

double dtype_load(enum dtype dtype, const void *element)
{
    switch (dtype) {
    case DTYPE_FLOAT16:
        return float16_to_float(LOAD(uint16_t));
    case DTYPE_BFLOAT16:
        return bfloat16_to_float(LOAD(uint16_t));
    case DTYPE_FLOAT32:
    case DTYPE_COMPLEX64:
        return LOAD(float);
    case DTYPE_FLOAT64:
        return LOAD(double);
    case DTYPE_INT8:
        return LOAD(int8_t);
    case DTYPE_INT16:
        return LOAD(int16_t);
    case DTYPE_INT32:
        return LOAD(int32_t);
    case DTYPE_INT64:
        return (double)LOAD(int64_t);
    case DTYPE_UINT16:
        return LOAD(uint16_t);
    case DTYPE_UINT32:
        return LOAD(uint32_t);
    case DTYPE_UINT64:
        return (double)LOAD(uint64_t);
    default:
        return LOAD(uint8_t);
    }
}

/* Both hosts are little-endian, so a narrow integer is the first bytes of a wide one. */
void dtype_store(enum dtype dtype, void *element, double value)
{
    const struct dtype_traits *type = &TRAITS[dtype];
    union {
        int64_t integer;
        uint16_t narrow_float;
        float single;
        double wide;
    } bits = {0};
    if (dtype == DTYPE_FLOAT16)
        bits.narrow_float = float16_from_float((float)value);
    else if (dtype == DTYPE_BFLOAT16)
        bits.narrow_float = bfloat16_from_float((float)value);
    else if (dtype == DTYPE_FLOAT64)
        bits.wide = value;
    else if (type->is_float)
        bits.single = (float)value;
    else
        bits.integer = dtype == DTYPE_BOOL ? value != 0 : (int64_t)value;
    memcpy(element, &bits, type->size);
}

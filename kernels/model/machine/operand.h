/* The addresses that an instruction touches in one tensor. */
#ifndef MODEL_MACHINE_OPERAND_H
#define MODEL_MACHINE_OPERAND_H

#include "kernels/interface/npupool/core.h"

enum {
    BLOCK_BYTES = 32,
    REPEAT_BYTES = 256,
};

enum access {
    ACCESS_READ = 1,
    ACCESS_WRITE = 2,
};

/*
 * Elements lie in rows, which are the repeats of a vector call or the runs of a copy. An element's
 * place in its row is its lane. A row is cut into blocks, which need not be adjacent.
 */
struct operand {
    struct npu_tensor tensor;
    unsigned access;
    unsigned alignment;  /* That the hardware demands of the address, in bytes. */
    uint64_t elements;   /* In all rows, masked ones included. Only the last row may be short. */
    uint64_t row_length; /* In elements. */
    int64_t row_stride;  /* In bytes, from start to start. */
    uint32_t block_stride;
    bool masked;
    uint64_t mask[2]; /* The lanes that take part, if `masked`. */
};

/* Lanes that take part and are adjacent in memory. Adjacent rows count as one long row. */
struct span {
    uint64_t row, lane, length;
};

struct range {
    uint8_t *start, *end;
};

/* An operand of `rows` rows whose blocks are adjacent, aligned as its memory demands. */
static inline struct operand operand_of_rows(const struct npu_tensor *tensor, unsigned access,
                                             uint64_t rows, uint64_t row_length, int64_t row_stride)
{
    return (struct operand){
        .tensor = *tensor,
        .access = access,
        .alignment = tensor->memory == NPU_GLOBAL ? 1 : BLOCK_BYTES,
        .elements = rows * row_length,
        .row_length = row_length,
        .row_stride = row_stride,
        .block_stride = BLOCK_BYTES,
    };
}

static inline struct operand operand_of_elements(const struct npu_tensor *tensor, unsigned access,
                                                 uint64_t count)
{
    return operand_of_rows(tensor, access, 1, count, 0);
}

uint64_t operand_rows(const struct operand *operand);
/* Whether its elements are one span. */
bool operand_is_dense(const struct operand *operand);
struct operand operand_row(const struct operand *operand, uint64_t row);

/*
 * Steps through operands that have the same lanes, from a zeroed span:
 * `for (struct span span = {0}; span_next(&span, operands, count);)`.
 */
bool span_next(struct span *span, const struct operand *operands, size_t count);

/* For elements of less than a byte, this is the byte that holds the lane. */
static inline uint8_t *operand_address(const struct operand *operand, uint64_t row, uint64_t lane)
{
    uint64_t offset = lane * operand->tensor.element_bits / 8;
    return operand->tensor.address + (int64_t)row * operand->row_stride +
           offset / BLOCK_BYTES * operand->block_stride + offset % BLOCK_BYTES;
}

void range_fill(struct range range, const void *pattern, size_t pattern_bytes);
struct range operand_range(const struct operand *operand, const struct span *span);
/* The smallest range that holds every lane that takes part. */
struct range operand_extent(const struct operand *operand);

static inline bool elements_are_floats(enum npu_dtype dtype)
{
    return dtype == NPU_FLOAT32 || dtype == NPU_FLOAT16 || dtype == NPU_BFLOAT16;
}

static inline size_t tensor_element_bytes(const struct npu_tensor *tensor)
{
    return tensor->element_bits / 8;
}

static inline struct npu_tensor tensor_advanced(const struct npu_tensor *tensor, uint64_t elements)
{
    struct npu_tensor rest = *tensor;
    rest.address += elements * tensor->element_bits / 8;
    return rest;
}

static inline int8_t nibble_load(const uint8_t *bytes, uint64_t index)
{
    return (int8_t)(((bytes[index / 2] >> index % 2 * 4 & 0xf) ^ 8) - 8);
}

static inline void nibble_store(uint8_t *bytes, uint64_t index, int value)
{
    unsigned shift = index % 2 * 4;
    bytes[index / 2] = (bytes[index / 2] & ~(0xfU << shift)) | (value & 0xf) << shift;
}

static inline uint64_t divide_up(uint64_t dividend, uint64_t divisor)
{
    return (dividend + divisor - 1) / divisor;
}

static inline uint64_t round_up_to_block(uint64_t bytes)
{
    return (bytes + BLOCK_BYTES - 1) / BLOCK_BYTES * BLOCK_BYTES;
}

static inline uint64_t operand_row_bytes(const struct operand *operand)
{
    uint64_t lanes =
        operand->row_length < operand->elements ? operand->row_length : operand->elements;
    return (lanes * operand->tensor.element_bits + 7) / 8;
}

#endif

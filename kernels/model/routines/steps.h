/* The basic instructions from which a high-level call is written, each on `count` elements. */
#ifndef MODEL_ROUTINES_STEPS_H
#define MODEL_ROUTINES_STEPS_H

#include "kernels/interface/npupool/routines.h"
#include "kernels/model/machine/operand.h"

/* A copy of this gives its temporaries back when it is dropped, so each turn of a loop makes one.
 */
struct steps {
    struct npu_site site;
    const char *routine;
    uint32_t count;
    uint32_t scratch_used; /* In bytes. */
};

/* Warns if the reference does not list the routine with this type for the running chip. */
struct steps steps_begin(struct npu_site site, enum npu_routine routine, enum npu_dtype dtype,
                         uint32_t count);
/* The same steps on another number of elements. */
struct steps steps_on(const struct steps *steps, uint32_t count);
/* Takes room for `count` elements. */
struct npu_tensor steps_temporary(struct steps *steps, enum npu_dtype dtype);

void step_unary(const struct steps *steps, enum npu_operation operation,
                struct npu_tensor destination, struct npu_tensor source);
void step_binary(const struct steps *steps, enum npu_operation operation,
                 struct npu_tensor destination, struct npu_tensor first, struct npu_tensor second);
void step_scalar(const struct steps *steps, enum npu_operation operation,
                 struct npu_tensor destination, struct npu_tensor source, double scalar);
void step_fill(const struct steps *steps, struct npu_tensor destination, double value);
void step_count_up(const struct steps *steps, struct npu_tensor destination);
/* Casts, or copies if the types are the same. */
void step_convert(const struct steps *steps, struct npu_tensor destination,
                  struct npu_tensor source);
void step_round(const struct steps *steps, struct npu_tensor destination, struct npu_tensor source,
                enum npu_round_mode mode);
/* Returns a temporary with one bit for each lane. */
struct npu_tensor step_compare(struct steps *steps, struct npu_tensor source,
                               enum npu_compare_mode mode, double scalar);
void step_select(const struct steps *steps, struct npu_tensor destination, struct npu_tensor bits,
                 struct npu_tensor if_set, struct npu_tensor if_clear);
/* Returns a temporary of one element. */
struct npu_tensor step_reduce(struct steps *steps, enum npu_reduction reduction,
                              struct npu_tensor source);

/* Rows of a tensor, in elements. Unlike the operands above, they may start at any element. */
struct window {
    struct npu_tensor tensor;
    uint64_t offset, stride;
};

/* Copies `count` elements of each row. */
void step_move(const struct steps *steps, struct window destination, struct window source,
               uint32_t rows);
/* Multiplies `count` elements of each row by the same factors. */
void step_scale_rows(const struct steps *steps, struct window destination, struct window source,
                     struct npu_tensor factors, uint32_t rows);
/* Repeats the first `count` elements of each row until the row has `length`. */
void step_spread(const struct steps *steps, struct window window, uint32_t rows, uint32_t length);
/* One element as a temporary, in float32. */
struct npu_tensor step_fetch(struct steps *steps, struct npu_tensor source, uint64_t index);
/* Writes a temporary's first element to `copies` elements, in their type. */
void step_store(const struct steps *steps, struct npu_tensor destination, uint64_t index,
                uint32_t copies, struct npu_tensor value);
/* A temporary's first element, as a later step's scalar. A card keeps it in the vector unit. */
float steps_peek(struct npu_tensor temporary);

static inline struct npu_tensor tensor_from(struct npu_tensor tensor, uint64_t index)
{
    if (tensor.address)
        tensor.address += index * tensor_element_bytes(&tensor);
    return tensor;
}

struct npu_tensor tensor_as(struct npu_tensor tensor, enum npu_dtype dtype);

/* The elements of this tensor's type in the blocks that hold `count` of them. */
static inline uint32_t tensor_padded_length(const struct npu_tensor *tensor, uint32_t count)
{
    return round_up_to_block(count * tensor_element_bytes(tensor)) / tensor_element_bytes(tensor);
}

#endif

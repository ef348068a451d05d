/* A Matmul's work, for an object and an output that have been checked. */
#ifndef MODEL_MATMUL_PRODUCTS_H
#define MODEL_MATMUL_PRODUCTS_H

#include "kernels/model/matmul/object.h"

/* The next tile is the first, and nothing is staged. */
void products_restart(struct npu_matmul *matmul);
/* Tells whether the caller is a vector core whose cube core does the work. */
bool products_are_served(const struct core *caller);
/* Lets the cube core begin once the caller's stores so far have ended. */
void products_request(struct object *object);
/* Lets the caller go on once its cube core has written all that it was asked for. */
void products_await(struct core *caller, struct npu_site site);
bool products_iterate(struct object *object, bool accumulates, const struct npu_tensor *sum);
void products_take_tile(struct object *object, const struct npu_matmul_output *output);
void products_all(struct object *object, const struct npu_matmul_output *output);
/* The side with fewer matrices is broadcast. */
void products_batch(struct object *object, const struct npu_matmul_output *output,
                    uint32_t left_count, uint32_t right_count);

static inline struct npu_matmul_output products_output_from(const struct npu_matmul_output *output,
                                                            uint64_t element)
{
    struct npu_matmul_output rest = *output;
    rest.tensor = tensor_advanced(&output->tensor, element);
    rest.local_bytes -= MIN(rest.local_bytes, element * tensor_element_bytes(&rest.tensor));
    return rest;
}

#endif

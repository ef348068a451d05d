/* The two halves of every aclnn call, whether it is generated or written by hand. */
#ifndef NPUPOOL_EXECUTOR_H
#define NPUPOOL_EXECUTOR_H

#include "../aclnn/acl_meta.h"
#include "value.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/*
 * `description` is the builder's JSON for the operator, and lies in the package's libcust_opapi.so.
 * `arguments` holds every input, attribute and output, in that order. An attribute that is a number
 * is given by its address, and whatever the call leaves out is NULL.
 */
aclnnStatus npu_executor_prepare(const char *description, const void *const *arguments,
                                 uint64_t *workspace_size, aclOpExecutor **executor);
aclnnStatus npu_executor_launch(void *workspace, uint64_t workspace_size, aclOpExecutor *executor);
/* Returns the description of an operator of any installed package, or NULL. */
const char *npu_installed_description(const char *op_type);

/* A hand-written call fills an empty executor with steps, which its launch runs in order. */
aclOpExecutor *npu_executor_new(void);
uint64_t npu_executor_workspace_size(const aclOpExecutor *executor);
/* Returns a copy of the bytes that lasts as long as the executor. */
void *npu_executor_keep(aclOpExecutor *executor, const void *bytes, size_t size);
/* Gives memory to a tensor that awaits it, or to those of a list. */
aclnnStatus npu_executor_place(aclOpExecutor *executor, const struct npu_value *value);
/* Adds a copy between views of one shape, which converts the elements' type. */
aclnnStatus npu_executor_add_copy(aclOpExecutor *executor, const struct npu_value *from,
                                  const struct npu_value *to);

/* An attribute in each form, of which its declaration picks one. */
struct npu_any_attribute {
    const void *text_or_array;
    int64_t integer;
    double real;
    bool truth;
};

/* Arguments in their declared order. Those that are left off the end are absent. */
struct npu_named_call {
    const char *op_type;
    const struct npu_value *const *inputs, *const *outputs;
    const struct npu_any_attribute *attributes;
    size_t input_count, output_count, attribute_count;
};

aclnnStatus npu_executor_add_kernel(aclOpExecutor *executor, const struct npu_named_call *call);
/* Gives the outputs the shapes that the operator's InferShape function finds. */
aclnnStatus npu_infer_shapes(const struct npu_named_call *call);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif

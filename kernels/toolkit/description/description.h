#ifndef TOOLKIT_DESCRIPTION_DESCRIPTION_H
#define TOOLKIT_DESCRIPTION_DESCRIPTION_H

#include "common/protocol/operator.h"

#define DECLARATIONS "kernels/toolkit/description/description.def"
#include "common/record/declare.h"

/* The text must be one that the builder left in a package. */
struct op_description *op_description_parse(const char *text);

/* Tensors are numbered in the kernel's order: the inputs, then the outputs. */
size_t op_tensor_count(const struct op_description *description);
struct op_parameter *op_tensor(const struct op_description *description, size_t index);
/* An output that is named like an input is that input. */
bool op_tensor_is_in_place(const struct op_description *description,
                           const struct op_parameter *tensor);

/* Returns the position of the parameter with this name, or the list's count if there is none. */
size_t op_parameter_index(struct op_parameter_list list, const char *name);
bool op_parameter_is_optional(const struct op_parameter *parameter);
bool op_parameter_is_dynamic(const struct op_parameter *parameter);

/*
 * Packs a template kernel's arguments into its tiling key, from bit 0. A UINT gives its index among
 * its values. Returns UINT64_MAX if the arguments do not fit.
 */
uint64_t template_key_pack(struct template_parameter_list declared, const uint64_t *arguments,
                           size_t count);

#endif

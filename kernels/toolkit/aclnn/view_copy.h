/*
 * The copy between two strided views, with which the host does what a card's built-in operators do:
 * Contiguous, Transpose, Cast, Fill and the like. It is neither checked as a kernel is, nor timed.
 */
#ifndef TOOLKIT_ACLNN_VIEW_COPY_H
#define TOOLKIT_ACLNN_VIEW_COPY_H

#include "kernels/toolkit/aclnn/value.h"
#include "kernels/toolkit/include/aclnn/acl_meta.h"

/* Refuses views that differ in shape, or that reach outside their memory. */
aclnnStatus view_copy_check(const struct npu_value *from, const struct npu_value *to);
aclnnStatus view_copy(const struct npu_value *from, const struct npu_value *to);

#endif

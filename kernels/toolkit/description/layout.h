/* Where things lie in a package's folder, opp/vendors/NAME. */
#ifndef TOOLKIT_BUILDER_LAYOUT_H
#define TOOLKIT_BUILDER_LAYOUT_H

#define LAYOUT_API_HEADERS "op_api/include"
#define LAYOUT_API_LIBRARY "op_api/lib/libcust_opapi.so"
#define LAYOUT_HOST_LIBRARY "op_impl/ai_core/tbe/op_tiling/liboptiling.so"
#define LAYOUT_KERNELS "op_impl/ai_core/tbe/kernel"

/* The API library exports each operator's description under this prefix and its name. */
#define LAYOUT_DESCRIPTION_PREFIX "npu_description_"

#endif

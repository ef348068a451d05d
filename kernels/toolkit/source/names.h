/* The names that the toolkit derives from an operator's. */
#ifndef TOOLKIT_SOURCE_NAMES_H
#define TOOLKIT_SOURCE_NAMES_H

#include <stdbool.h>

bool name_is_identifier(const char *name);
/* AddRMSNorm gives add_rms_norm, which names its kernel, its file and its aclnn header. */
char *name_to_snake_case(const char *op_type);

#endif

/* Finds an operator among the installed packages. */
#ifndef TOOLKIT_OP_COMPILER_INSTALLED_H
#define TOOLKIT_OP_COMPILER_INSTALLED_H

/* Returns the description that npu_executor_prepare takes, or NULL. */
const char *installed_description(const char *op_type);

#endif

/* A project's op_kernel/CMakeLists.txt. */
#include "common/project/kernel_options.h"
#include "tests/fuzz/fuzz.h"

void fuzz(const char *text, size_t length G_GNUC_UNUSED)
{
    g_ptr_array_unref(kernel_options_read(text, "/project"));
}

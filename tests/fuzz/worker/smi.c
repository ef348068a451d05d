/* npu-smi's table of chips. */
#include "worker/backend/npu/smi.h"
#include "tests/fuzz/fuzz.h"

void fuzz(const char *text, size_t length G_GNUC_UNUSED)
{
    g_array_unref(smi_parse(text));
}

/* msprof's table of tasks. */
#include "worker/graded/op_summary.h"
#include "tests/fuzz/fuzz.h"

void fuzz(const char *text, size_t length)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, length);
    cJSON_Delete(op_summary_parse(bytes));
}

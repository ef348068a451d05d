/* What a build or a project's script prints. */
#include "tests/fuzz/fuzz.h"
#include "worker/backend/npu/error_codes.h"
#include "worker/commands/script_output.h"
#include "worker/findings/diagnostics.h"

void fuzz(const char *text, size_t length G_GNUC_UNUSED)
{
    static const char SOURCE[] = "int a;\nint b = c;\n";
    g_autoptr(GPtrArray) sources = sources_new();
    sources_add(sources, "op_kernel/add.cpp", g_bytes_new_static(SOURCE, sizeof SOURCE - 1));
    g_autoptr(GPtrArray) diagnostics = diagnostics_parse(text, sources);
    struct message message;
    for (guint i = 0; i < diagnostics->len; i++)
        diagnostic_message(diagnostics->pdata[i], &message);
    script_output_has_pass(text);
    g_free(script_output_failure(text));
    script_output_explain_module(text, &message);
    script_output_explain_lack(text, &message);
    script_output_explain_toolkit_fault(text, &message);
    error_codes_explain(text, &message);
}

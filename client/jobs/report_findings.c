#include "client/jobs/report_findings.h"

#include "client/terminal/terminal.h"
#include "client/terminal/wording.h"
#include "common/protocol/faults.h"

/* The form is a compiler's, so that editors and terminals make a link of it. */
static void print_fault(const struct fault *fault)
{
    const cJSON *finding = fault->finding;
    const char *file = json_string(finding, "file", NULL);
    int line = (int)json_integer(finding, "line", 0);
    if (file && line > 0)
        terminal_print(stdout, "%s:%d: ", file, line);
    else if (file)
        terminal_print(stdout, "%s: ", file);

    const char *severity = json_string(finding, "severity", "error");
    terminal_print_colored(stdout, g_str_equal(severity, "error") ? COLOR_RED : COLOR_YELLOW,
                           wording_of(severity));
    terminal_print(stdout, ": %s", member_localized(finding, "message"));
    if (json_string(finding, "kind", NULL))
        terminal_print(stdout, " [%s]", json_string(finding, "kind", NULL));
    terminal_print(stdout, "\n");
    if (json_string(finding, "source", NULL))
        terminal_print(stdout, "%5d | %s\n", line, json_string(finding, "source", NULL));
    g_autofree char *cases = json_join(fault->cases);
    if (cJSON_GetArraySize(fault->cases) > 1)
        terminal_print(stdout, LOCALIZED("  in the cases %s\n", "  出现于用例 %s\n"), cases);
}

void report_findings_print(const cJSON *findings)
{
    g_autoptr(GArray) faults = faults_gather(findings);
    for (guint i = 0; i < faults->len; i++)
        print_fault(&g_array_index(faults, struct fault, i));
}

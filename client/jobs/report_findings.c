#include "client/jobs/report_findings.h"

#include "client/terminal/terminal.h"
#include "common/protocol/faults.h"

/* The form is a compiler's, so that editors and terminals make a link of it. */
static void print_fault(const struct fault *fault)
{
    const struct finding *finding = fault->finding;
    const char *file = finding->at.file;
    int line = (int)finding->at.line;
    if (file && line > 0)
        terminal_print(stdout, "%s:%d: ", file, line);
    else if (file)
        terminal_print(stdout, "%s: ", file);

    terminal_print_colored(stdout, finding->severity == SEVERITY_ERROR ? COLOR_RED : COLOR_YELLOW,
                           severity_word(finding->severity));
    terminal_print(stdout, ": %s", phrase_localized(&finding->message));
    if (finding->kind)
        terminal_print(stdout, " [%s]", finding_kind_name(finding->kind));
    terminal_print(stdout, "\n");
    if (finding->at.source)
        terminal_print(stdout, "%5d | %s\n", line, finding->at.source);
    g_autofree char *cases = text_list_join(fault->cases);
    if (fault->cases.count > 1)
        terminal_print(stdout, LOCALIZED("  in the cases %s\n", "  出现于用例 %s\n"), cases);
}

void report_findings_print(struct finding_list findings)
{
    g_autoptr(GArray) faults = faults_gather(findings);
    for (guint i = 0; i < faults->len; i++)
        print_fault(&g_array_index(faults, struct fault, i));
}

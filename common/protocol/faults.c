#include "common/protocol/faults.h"

static void fault_clear(void *fault)
{
    text_list_clear(&((struct fault *)fault)->cases);
}

/* The words hold each case's own numbers, so they count only where there is no line. */
static bool is_met_again(const struct fault *fault, const struct finding *finding)
{
    const struct finding *first = fault->finding;
    return finding->case_name && fault->cases.count > 0 &&
           !text_list_has(fault->cases, finding->case_name) && first->kind == finding->kind &&
           first->severity == finding->severity &&
           g_strcmp0(first->at.file, finding->at.file) == 0 && first->at.line == finding->at.line &&
           (finding->at.line > 0 || g_str_equal(first->message.en, finding->message.en));
}

static struct fault *fault_of(GArray *faults, const struct finding *finding)
{
    for (guint i = 0; i < faults->len; i++)
        if (is_met_again(&g_array_index(faults, struct fault, i), finding))
            return &g_array_index(faults, struct fault, i);
    g_array_append_vals(faults, &(struct fault){.finding = finding}, 1);
    return &g_array_index(faults, struct fault, faults->len - 1);
}

GArray *faults_gather(struct finding_list findings)
{
    GArray *faults = g_array_new(false, false, sizeof(struct fault));
    g_array_set_clear_func(faults, fault_clear);
    FOR_EACH (finding, findings) {
        struct fault *fault = fault_of(faults, finding);
        if (finding->case_name)
            text_list_add(&fault->cases, finding->case_name);
    }
    return faults;
}

bool faults_explain_case(struct finding_list findings, const struct case_result *result)
{
    FOR_EACH (finding, findings)
        if (finding->severity == SEVERITY_ERROR && g_strcmp0(finding->case_name, result->name) == 0)
            return true;
    return false;
}

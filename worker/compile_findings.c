#include "worker/compile_findings.h"

#include "worker/backend.h"
#include "worker/diagnostics.h"
#include "worker/finding.h"

/* Returns the real API's name that the error is about, if the toolkit lacks it. */
static char *missing_name(const struct job *job, const struct diagnostic *diagnostic)
{
    g_autofree char *name = diagnostic_unknown_name(diagnostic);
    return name && backend_lacks(job->backend, name) ? g_steal_pointer(&name) : NULL;
}

static cJSON *make_finding(const struct diagnostic *diagnostic, const char *missing)
{
    struct message message;
    if (missing)
        finding_explain_unsupported(missing, &message);
    else
        diagnostic_message(diagnostic, &message);
    cJSON *finding = finding_new("compile", diagnostic->is_error ? "error" : "warning", &message);
    if (diagnostic->source)
        source_mark_finding(diagnostic->source, diagnostic->line, finding);
    return finding;
}

int compile_findings_add(struct job *job, const char *output, bool build_failed,
                         struct message *error)
{
    g_autoptr(GPtrArray) diagnostics = diagnostics_parse(output, job->sources);
    enum verdict verdict = VERDICT_NONE;
    bool has_place = false;
    for (guint i = 0; i < diagnostics->len; i++) {
        const struct diagnostic *diagnostic = diagnostics->pdata[i];
        if (diagnostic->is_error && !build_failed)
            continue;
        g_autofree char *missing = diagnostic->is_error ? missing_name(job, diagnostic) : NULL;
        cJSON *finding = make_finding(diagnostic, missing);
        /* A missing name sets off other errors, for which the learner is not to blame. */
        if (diagnostic->is_error && verdict != VERDICT_UNSUPPORTED && (missing || !has_place)) {
            verdict = missing ? VERDICT_UNSUPPORTED : VERDICT_COMPILE_ERROR;
            has_place = diagnostic->source != NULL;
            finding_summarize(finding, error);
        }
        job_add_finding(job, finding);
    }
    return verdict == VERDICT_NONE ? 0 : job_fail(job, verdict, error);
}

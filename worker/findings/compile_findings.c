#include "worker/findings/compile_findings.h"

#include "worker/findings/diagnostics.h"
#include "worker/findings/finding.h"
#include "worker/findings/missing_api.h"

/*
 * Returns the real API's name that the error is about, if the toolkit lacks it. Only the first
 * error in a file counts, since any other may merely follow from it.
 */
static char *missing_name(const struct job *job, const GPtrArray *sources,
                          const struct diagnostic *diagnostic, GHashTable *failed_sources)
{
    /* This comes before the error that names the unknown type of a parameter. */
    if (g_str_has_suffix(diagnostic->text, "declared void"))
        return NULL;
    if (!diagnostic->is_error || !g_hash_table_add(failed_sources, (void *)diagnostic->source))
        return NULL;
    return missing_api_find(job->toolkit->missing_api, diagnostic, sources);
}

static struct finding *make_finding(const struct diagnostic *diagnostic, const char *missing)
{
    struct message message;
    if (missing)
        finding_explain_unsupported(missing, &message);
    else
        diagnostic_message(diagnostic, &message);
    struct finding *finding = finding_make(
        FINDING_COMPILE, diagnostic->is_error ? SEVERITY_ERROR : SEVERITY_WARNING, &message);
    if (diagnostic->source)
        source_locate(diagnostic->source, diagnostic->line, &finding->at);
    return finding;
}

enum verdict compile_findings_read(struct job *job, const GPtrArray *sources, const char *output,
                                   bool build_failed, struct message *summary)
{
    g_autoptr(GPtrArray) diagnostics = diagnostics_parse(output, sources);
    g_autoptr(GHashTable) failed_sources = g_hash_table_new(NULL, NULL);
    enum verdict verdict = VERDICT_NONE;
    bool has_place = false;
    for (guint i = 0; i < diagnostics->len; i++) {
        const struct diagnostic *diagnostic = diagnostics->pdata[i];
        if (diagnostic->is_error && !build_failed)
            continue;
        g_autofree char *missing = missing_name(job, sources, diagnostic, failed_sources);
        struct finding *finding = make_finding(diagnostic, missing);
        /* A missing name sets off other errors, for which the learner is not to blame. */
        if (diagnostic->is_error && verdict != VERDICT_UNSUPPORTED && (missing || !has_place)) {
            verdict = missing ? VERDICT_UNSUPPORTED : VERDICT_COMPILE_ERROR;
            has_place = diagnostic->source != NULL;
            finding_summarize(finding, summary);
        }
        job_add_finding(job, finding);
    }
    return verdict;
}

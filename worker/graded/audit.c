#include "worker/graded/audit.h"

#include <string.h>

#include "worker/findings/finding.h"
#include "worker/source/code.h"
#include "worker/source/sources.h"

static enum verdict refuse(struct grading *grading, const struct source *source, gint64 line,
                           const char *name, struct message *message)
{
    MESSAGE_SET(message, "This problem forbids the built-in %s. Compute it with other calls.",
                "本题禁止使用内置的 %s，请用其他接口实现。", name);
    struct finding *finding = finding_make(FINDING_COMPILE, SEVERITY_ERROR, message);
    source_locate(source, line, &finding->at);
    finding_summarize(finding, message);
    job_add_finding(grading->job, finding);
    return VERDICT_COMPILE_ERROR;
}

/* A function or macro of the learner's own may have the name, as the method `Sinh` often does. */
static bool is_defined_by_learner(const GPtrArray *sources, const char *name)
{
    g_autofree char *definition = g_strdup_printf(
        "\\b(?!(?:return|else|do)\\b)\\w+[\\s*&]+%s\\s*\\([^;{}]*\\)[\\s\\w]*\\{|#\\s*define\\s+%s\\b",
        name, name);
    for (guint i = 0; i < sources->len; i++) {
        g_autofree char *code = code_without_comments(source_text(sources->pdata[i]));
        if (g_regex_match_simple(definition, code, G_REGEX_RAW, 0))
            return true;
    }
    return false;
}

/* Returns the line of the first call in the source, or 0. Strings are matched only to be skipped.
 */
static gint64 find_call(const struct source *source, const char *name, bool must_be_qualified)
{
    g_autofree char *pattern = g_strdup_printf(
        "\"(?:[^\"\\\\\\n]|\\\\.)*+\"(*SKIP)(*FAIL)|(?<![\\w.>:])(?:(?:::)?AscendC\\s*::\\s*)%s%s\\s*[(<]",
        must_be_qualified ? "" : "?", name);
    g_autofree char *code = code_without_comments(source_text(source));
    g_autoptr(GMatchInfo) match = code_search(pattern, code);
    int start;
    if (!g_match_info_matches(match) || !g_match_info_fetch_pos(match, 0, &start, NULL))
        return 0;
    gint64 line = 1;
    for (int i = 0; i < start; i++)
        line += source_text(source)[i] == '\n';
    return line;
}

enum verdict audit_sources(struct grading *grading, struct message *message)
{
    FOR_EACH (name, grading->problem->forbidden_calls) {
        bool is_own = is_defined_by_learner(grading->sources, name);
        for (guint i = 0; i < grading->sources->len; i++) {
            const struct source *source = grading->sources->pdata[i];
            gint64 line = source_is_host(source) ? 0 : find_call(source, name, is_own);
            if (line > 0)
                return refuse(grading, source, line, name, message);
        }
    }
    return VERDICT_NONE;
}

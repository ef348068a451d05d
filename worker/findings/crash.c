#include "worker/findings/crash.h"

#include <stdlib.h>

#include "worker/findings/finding.h"
#include "worker/source/code.h"
#include "worker/source/sources.h"

enum {
    LIMIT_BYTES = 8192,
};

struct finding *crash_read(struct job *job, struct report_subject subject, const char *path,
                           struct ending_subject crashed)
{
    struct message message;
    g_autoptr(GBytes) bytes = scratch_read(job->scratch, path, LIMIT_BYTES, &message);
    if (!bytes || g_bytes_get_size(bytes) == 0)
        return NULL;
    g_autoptr(GMatchInfo) match =
        code_search("^(\\d\\d?) (\\d{1,9}) (.*)", g_bytes_get_data(bytes, NULL));
    if (!g_match_info_matches(match))
        return NULL;
    g_auto(GStrv) fields = g_match_info_fetch_all(match);
    ending_explain_signal((int)strtol(fields[1], NULL, 10), crashed, &message);
    struct finding *finding = finding_make(FINDING_CRASH, SEVERITY_ERROR, &message);
    text_set(&finding->case_name, subject.name);
    const struct source *source = *fields[3] ? sources_find(subject.sources, fields[3]) : NULL;
    if (source)
        source_locate(source, strtol(fields[2], NULL, 10), &finding->at);
    return finding;
}

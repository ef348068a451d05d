#include "worker/findings/report.h"

#include <string.h>

#include "common/cleanup.h"
#include "worker/findings/finding.h"
#include "worker/source/sources.h"

#define DECLARATIONS "worker/findings/report.def"
#include "common/record/declare.h"

enum {
    LINE_LIMIT_BYTES = 16 << 10,
    LINE_LIMIT = 10000,
};

struct reader {
    struct job *job;
    struct report_subject subject;
    struct report *report;
    bool has_unknown_finding;
};

/* An output that was never written is often only the trace of another fault. */
static int gravity(enum verdict verdict)
{
    switch (verdict) {
    case VERDICT_UNSUPPORTED:
        return 3;
    case VERDICT_RUNTIME_ERROR:
        return 2;
    default:
        return verdict == VERDICT_WRONG_ANSWER;
    }
}

static void offer_verdict(struct report *report, enum verdict verdict,
                          const struct message *message)
{
    if (gravity(verdict) > gravity(report->verdict))
        *report = (struct report){verdict, *message};
}

/* Each case would give the same advice on a line again. */
static bool repeats_advice(const struct job *job, const struct finding *finding)
{
    FOR_EACH (known, job->result->report.findings)
        if (known->kind == FINDING_PERFORMANCE && known->at.line == finding->at.line &&
            g_strcmp0(known->at.file, finding->at.file) == 0)
            return true;
    return false;
}

static struct maybe_integer unless_negative(struct maybe_integer number)
{
    return number.value < 0 ? (struct maybe_integer){0} : number;
}

static void take_finding(const struct reader *reader, const struct finding *claimed)
{
    struct message message;
    message_set_phrase(&message, &claimed->message);
    struct finding *finding = finding_make(claimed->kind, claimed->severity, &message);
    text_set(&finding->case_name, reader->subject.name);
    finding->core = unless_negative(claimed->core);
    finding->count = unless_negative(claimed->count);
    const struct source *source = sources_find(reader->subject.sources, claimed->at.file ?: "");
    if (source)
        source_locate(source, claimed->at.line, &finding->at);
    if (finding->severity == SEVERITY_ERROR) {
        finding_summarize(finding, &message);
        offer_verdict(reader->report, finding_verdict(finding), &message);
    }
    if (finding->kind == FINDING_PERFORMANCE && repeats_advice(reader->job, finding))
        finding_free(finding);
    else
        job_add_finding(reader->job, finding);
}

static void take_unsupported(const struct reader *reader, const char *name)
{
    /* `unsupported` uses no attempt, and a kernel can choose it after it has seen the case. */
    struct message message;
    finding_explain_unsupported(name, &message);
    offer_verdict(reader->report,
                  reader->subject.is_hidden ? VERDICT_RUNTIME_ERROR : VERDICT_UNSUPPORTED,
                  &message);
}

static void take_entry(struct reader *reader, struct report_entry *entry)
{
    if (entry->finding && entry->finding->kind && entry->finding->severity) {
        take_finding(reader, entry->finding);
    } else if (entry->crash) {
        entry->crash->kind = FINDING_CRASH;
        entry->crash->severity = SEVERITY_ERROR;
        take_finding(reader, entry->crash);
    } else if (entry->unsupported) {
        take_unsupported(reader, entry->unsupported);
    } else {
        reader->has_unknown_finding |= entry->finding != NULL;
    }
}

void report_read(struct job *job, struct report_subject subject, const char *path,
                 struct report *report)
{
    report->verdict = VERDICT_NONE;
    struct message ignored;
    cleanup_fd int fd = scratch_open_file(job->scratch, path, &ignored);
    g_autoptr(FILE) file = fd < 0 ? NULL : fdopen(fd, "r");
    if (!file)
        return;
    fd_steal(&fd);
    struct reader reader = {job, subject, .report = report};
    char line[LINE_LIMIT_BYTES];
    for (int count = 0; count < LINE_LIMIT && fgets(line, sizeof line, file); count++) {
        /* A message may quote a file name that is not UTF-8. */
        g_autofree char *text = g_utf8_make_valid(line, -1);
        cleanup_record(report_entry) entry =
            record_parse(report_entry_type(), text, strlen(text), path, &ignored);
        if (entry)
            take_entry(&reader, entry);
    }
    static const struct message UNKNOWN = {
        "The toolkit reported a finding of a kind that this worker does not know.",
        "工具包报告了一个此 worker 无法识别的问题类型。",
    };
    /* From a hidden case, the note would be a signal that the learner's code can send. */
    if (reader.has_unknown_finding && !subject.is_hidden)
        job_add_note(job, &UNKNOWN);
}

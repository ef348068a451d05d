#include "worker/findings/report.h"

#include <string.h>

#include "common/cleanup.h"
#include "worker/findings/finding.h"
#include "worker/source/sources.h"

enum {
    LINE_LIMIT_BYTES = 16 << 10,
    LINE_LIMIT = 10000,
};

static const char *const KINDS[] = {"out_of_bounds",     "misaligned",
                                    "uninitialized",     "unwritten_output",
                                    "truncated_copy",    "missing_sync",
                                    "core_race",         "misuse",
                                    "queue_misuse",      "deadlock",
                                    "local_memory_full", "precision",
                                    "performance",       NULL};
static const char *const SEVERITIES[] = {"error", "warning", "hint", NULL};
static const char *const NUMBERS[] = {"core", "count", NULL};

struct reader {
    struct job *job;
    struct report_subject subject;
    struct report *report;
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
static bool repeats_advice(const struct job *job, const cJSON *finding)
{
    const cJSON *known;
    cJSON_ArrayForEach (known, json_member(job->result, "findings"))
        if (g_str_equal(json_string(known, "kind", ""), "performance") &&
            g_str_equal(json_string(known, "file", ""), json_string(finding, "file", "")) &&
            json_integer(known, "line", 0) == json_integer(finding, "line", 0))
            return true;
    return false;
}

static void take_finding(const struct reader *reader, const cJSON *claimed, const char *kind,
                         const char *severity)
{
    bool hidden = reader->subject.is_hidden;
    bool is_advice = strcmp(kind, "performance") == 0;
    if (hidden && is_advice)
        return; /* Without its numbers it would teach nothing. */
    struct message message;
    if (hidden)
        MESSAGE_SET(&message, "A hidden case gave the finding %s. Its details are withheld.",
                    "某个隐藏用例报告了 %s，详情不公开。", kind);
    else
        message_from_json(&message, claimed, "message");
    cJSON *finding = finding_new(kind, severity, &message);
    json_set_text(finding, "case", reader->subject.name);
    const struct source *source =
        sources_find(reader->subject.sources, json_string(claimed, "file", ""));
    if (source)
        source_mark_finding(source, json_integer(claimed, "line", 0), finding);
    for (const char *const *key = NUMBERS; *key && !hidden; key++) {
        int64_t number = json_integer(claimed, *key, -1);
        if (number >= 0)
            cJSON_AddNumberToObject(finding, *key, (double)number);
    }
    if (strcmp(severity, "error") == 0) {
        bool unwritten = strcmp(kind, "unwritten_output") == 0;
        finding_summarize(finding, &message);
        offer_verdict(reader->report, unwritten ? VERDICT_WRONG_ANSWER : VERDICT_RUNTIME_ERROR,
                      &message);
    }
    if (is_advice && repeats_advice(reader->job, finding))
        cJSON_Delete(finding);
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

static void take_entry(const struct reader *reader, const cJSON *entry)
{
    const cJSON *finding = json_member(entry, "finding");
    const char *kind = json_string(finding, "kind", "");
    const char *severity = json_string(finding, "severity", "");
    if (g_strv_contains(KINDS, kind) && g_strv_contains(SEVERITIES, severity))
        take_finding(reader, finding, kind, severity);
    else if (json_member(entry, "crash"))
        take_finding(reader, json_member(entry, "crash"), "crash", "error");
    else if (json_string(entry, "unsupported", NULL))
        take_unsupported(reader, json_string(entry, "unsupported", NULL));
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
    struct reader reader = {job, subject, report};
    char line[LINE_LIMIT_BYTES];
    for (int count = 0; count < LINE_LIMIT && fgets(line, sizeof line, file); count++) {
        /* A message may quote a file name that is not UTF-8. */
        g_autofree char *text = g_utf8_make_valid(line, -1);
        g_autoptr(cJSON) entry = json_parse(text, strlen(text), path, &ignored);
        take_entry(&reader, entry);
    }
}

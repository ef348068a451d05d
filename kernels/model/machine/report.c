#include "kernels/model/machine/report.h"

#include <stdio.h>
#include <string.h>

#include "common/cleanup.h"
#include "common/json.h"

enum {
    FINDING_LIMIT = 100,
    NO_RULE = -1,
    ANY_RULE = -2,
};

struct counted_finding {
    struct npu_site site;
    enum finding_kind kind;
    enum severity severity;
    int rule; /* Tells apart the constraints that one line breaks. */
    uint32_t first_block;
    uint64_t count;
    struct message message;
};

/* Launches run one at a time. */
static struct counted_finding findings[FINDING_LIMIT];
static size_t finding_count;

static struct counted_finding *find_finding(struct npu_site site, enum finding_kind kind,
                                            enum severity severity, int rule)
{
    for (struct counted_finding *known = findings; known < findings + finding_count; known++)
        if (known->site.line == site.line && known->kind == kind && known->severity == severity &&
            (known->rule == rule || rule == ANY_RULE) &&
            g_strcmp0(known->site.file, site.file) == 0)
            return known;
    return NULL;
}

static struct message *count_finding(uint32_t block, struct npu_site site, enum finding_kind kind,
                                     enum severity severity, int rule, uint64_t times)
{
    struct counted_finding *known = find_finding(site, kind, severity, rule);
    if (known) {
        known->count += times;
        return NULL;
    }
    /* Half of the room is kept for errors, so that warnings cannot hide one. */
    if (finding_count >= (severity == SEVERITY_ERROR ? FINDING_LIMIT : FINDING_LIMIT / 2))
        return NULL;
    struct counted_finding *finding = &findings[finding_count++];
    *finding = (struct counted_finding){.site = site,
                                        .kind = kind,
                                        .severity = severity,
                                        .rule = rule,
                                        .first_block = block,
                                        .count = times};
    return &finding->message;
}

struct message *report_count(const struct core *core, struct npu_site site, enum finding_kind kind,
                             enum severity severity)
{
    return report_count_times(core_block_index(core), site, kind, severity, 1);
}

struct message *report_count_times(uint32_t block, struct npu_site site, enum finding_kind kind,
                                   enum severity severity, uint64_t times)
{
    return count_finding(block, site, kind, severity, NO_RULE, times);
}

struct message *report_count_breach(const struct core *core, struct npu_site site,
                                    enum severity severity, int rule)
{
    return count_finding(core_block_index(core), site, FINDING_MISUSE, severity, rule, 1);
}

/* Takes ownership of the value. */
static void append_record(const char *key, cJSON *value)
{
    g_autoptr(cJSON) record = cJSON_CreateObject();
    json_set(record, key, value);
    const char *path = g_getenv("NPUPOOL_REPORT");
    g_autoptr(FILE) file = path ? fopen(path, "ae") : NULL;
    if (!file)
        return;
    g_autofree char *line = json_print(record);
    fprintf(file, "%s\n", line);
}

/* Prints the message as a compiler would. */
static void announce(struct npu_site site, const char *label, const struct message *message)
{
    fflush(stdout);
    if (site.file)
        fprintf(stderr, "%s:%d: ", site.file, site.line);
    fprintf(stderr, "%s: %s\n", label, message_localized(message));
}

static cJSON *describe(struct npu_site site, const struct message *message)
{
    cJSON *value = cJSON_CreateObject();
    json_set_message(value, "message", message);
    if (site.file) {
        json_set_text(value, "file", site.file);
        cJSON_AddNumberToObject(value, "line", site.line);
    }
    return value;
}

static void write_finding(const struct counted_finding *finding)
{
    const char *kind = finding_kind_name(finding->kind);
    const char *severity = severity_name(finding->severity);
    g_autofree char *label = g_strdup_printf("%s [%s]", severity, kind);
    /* Only the reader of the report knows whether the answer was wrong. */
    if (finding->kind != FINDING_PRECISION || !g_getenv("NPUPOOL_REPORT"))
        announce(finding->site, label, &finding->message);
    cJSON *value = describe(finding->site, &finding->message);
    json_set_text(value, "kind", kind);
    json_set_text(value, "severity", severity);
    cJSON_AddNumberToObject(value, "core", finding->first_block);
    cJSON_AddNumberToObject(value, "count", (double)finding->count);
    append_record("finding", value);
}

void report_crash(struct npu_site site, const struct message *message)
{
    announce(site, "error [crash]", message);
    append_record("crash", describe(site, message));
}

void report_flush(void)
{
    /* A warning whose danger came true is told as the error alone. */
    for (const struct counted_finding *finding = findings; finding < findings + finding_count;
         finding++)
        if (finding->severity == SEVERITY_ERROR ||
            !find_finding(finding->site, finding->kind, SEVERITY_ERROR, ANY_RULE))
            write_finding(finding);
    finding_count = 0;
}

void report_launch(const struct npu_launch *launch)
{
    report_flush();
    cJSON *value = cJSON_CreateObject();
    json_set_text(value, "kernel", launch->kernel_name);
    cJSON_AddNumberToObject(value, "blocks", launch->blocks);
    append_record("launch", value);
}

void npu_report_unsupported(const char *name)
{
    fprintf(stderr, LOCALIZED("The CPU model does not support %s.\n", "CPU 模型尚不支持 %s。\n"),
            name);
    append_record("unsupported", json_text(name));
    if (running_core)
        scheduler_stop();
}

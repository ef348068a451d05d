#include "client/jobs/report.h"

#include "client/jobs/report_cases.h"
#include "client/jobs/report_findings.h"
#include "client/jobs/report_profile.h"
#include "client/terminal/wording.h"

static bool has_succeeded(const cJSON *job)
{
    const char *verdict = json_string(job, "verdict", "");
    return g_str_equal(verdict, "accepted") ||
           (g_str_equal(verdict, "completed") && json_integer(job, "exit_code", -1) == 0);
}

static bool has_failed(const cJSON *job)
{
    return json_string(job, "verdict", NULL) && !has_succeeded(job);
}

static void print_remarks(const cJSON *job)
{
    const cJSON *findings = json_member(job, "findings");
    const cJSON *notes = json_member(job, "notes");
    if (cJSON_GetArraySize(findings) + cJSON_GetArraySize(notes) > 0)
        terminal_print(stdout, "\n");
    report_findings_print(findings);
    const cJSON *item;
    cJSON_ArrayForEach (item, notes)
        terminal_print(stdout, LOCALIZED("Note: %s\n", "说明：%s\n"),
                       member_localized(item, "message"));
}

static void add_fact(GStrvBuilder *facts, const struct phrase *label, const cJSON *value)
{
    if (!cJSON_IsString(value) && !cJSON_IsNumber(value))
        return;
    const char *name = phrase_localized(label);
    g_autofree char *fact = cJSON_IsString(value)
                                ? g_strdup_printf("%s %s", name, value->valuestring)
                                : g_strdup_printf("%s %g", name, value->valuedouble);
    g_strv_builder_add(facts, fact);
}

static void print_facts(const cJSON *job)
{
    static const struct {
        const char *key;
        struct phrase label;
    } FACTS[] = {
        {"exit_code", {"exit code", "退出码"}},
        {"score", {"score", "得分"}},
        {"problem", {"problem", "题目"}},
        {"backend", {"backend", "后端"}},
        {"soc", {"chip", "芯片"}},
        {"id", {"job", "作业"}},
    };
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (size_t i = 0; i < G_N_ELEMENTS(FACTS); i++)
        add_fact(builder, &FACTS[i].label, json_member(job, FACTS[i].key));
    if (json_is_true(job, "practice"))
        g_strv_builder_add(builder, LOCALIZED("practice", "练习"));
    g_auto(GStrv) facts = g_strv_builder_end(builder);
    g_autofree char *line = g_strjoinv(LOCALIZED(", ", "，"), facts);
    terminal_print(stdout, "  %s\n", line);
}

void report_print_waiting(FILE *stream, const cJSON *waiting)
{
    terminal_print(stream, LOCALIZED("  place %.0f in the queue. %s\n", "  排在第 %.0f 位。%s\n"),
                   json_number(waiting, "place", 0), member_localized(waiting, "message"));
}

static void print_verdict(const cJSON *job)
{
    enum color color = has_succeeded(job) ? COLOR_GREEN
                       : has_failed(job)  ? COLOR_RED
                                          : COLOR_YELLOW;
    terminal_print(stdout, "\n");
    terminal_print_colored(stdout, color, wording_of_outcome(job));
    /* The docs and the API use the English name, so a Chinese reader sees it too. */
    if (language_is_chinese() && json_string(job, "verdict", NULL))
        terminal_print(stdout, " (%s)", json_string(job, "verdict", NULL));
    const char *message = member_localized(job, "message");
    terminal_print(stdout, "%s%s\n", *message ? LOCALIZED(": ", "：") : "", message);
    if (cJSON_IsObject(json_member(job, "waiting")))
        report_print_waiting(stdout, json_member(job, "waiting"));
    print_facts(job);
}

static void print_artifacts(const cJSON *job)
{
    int count = cJSON_GetArraySize(json_member(job, "artifacts"));
    const char *id = json_string(job, "id", "");
    if (g_str_equal(id, "local"))
        return;
    if (report_profile_find(job, NULL))
        terminal_print(stdout,
                       LOCALIZED("  where the time goes: npuctl profile %s\n",
                                 "  查看耗时分布：npuctl profile %s\n"),
                       id);
    else if (count > 0)
        terminal_print(stdout,
                       LOCALIZED("  files written: %d (npuctl download %s)\n",
                                 "  写入了 %d 个文件（npuctl download %s）\n"),
                       count, id);
}

static void print_exams(const cJSON *job)
{
    const cJSON *item;
    cJSON_ArrayForEach (item, json_member(job, "demands")) {
        const char *state = json_string(item, "state", "");
        const char *mark = g_str_equal(state, "passed")   ? "✓"
                           : g_str_equal(state, "failed") ? "✗"
                                                          : "-";
        terminal_print(stdout, "  %s %s\n", mark, member_localized(item, "message"));
    }
    cJSON_ArrayForEach (item, json_member(job, "attempts")) {
        const char *exam = json_string(item, "exam", "");
        terminal_print(stdout, LOCALIZED("  exam \"%s\": %s\n", "  考试“%s”：%s\n"),
                       member_localized(item, "title"), member_localized(item, "message"));
        if (json_string(item, "certificate", NULL))
            terminal_print(stdout,
                           LOCALIZED("    you have passed it: npuctl certificate get %s\n",
                                     "    你已通过此考试：npuctl certificate get %s\n"),
                           exam);
    }
}

void report_print(const cJSON *job)
{
    report_cases_print(job);
    print_remarks(job);
    print_verdict(job);
    print_artifacts(job);
    print_exams(job);
}

int report_job(const struct invocation *invocation, const cJSON *job)
{
    const cJSON *profiled = report_profile_find(job, NULL);
    if (profiled && invocation_option(invocation, "profile") && !invocation->wants_json) {
        terminal_print(stdout, "\n");
        report_profile_print(profiled);
    }
    invocation_print(invocation, job, report_print);
    return has_failed(job) ? STATUS_JOB_FAILED : STATUS_SUCCESS;
}

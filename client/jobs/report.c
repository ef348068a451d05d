#include "client/jobs/report.h"

#include "client/jobs/report_cases.h"
#include "client/jobs/report_findings.h"
#include "client/jobs/report_profile.h"

static bool has_failed(const struct job_summary *job)
{
    return job->state == JOB_FINISHED && !result_is_success(job->verdict, job->exit_code);
}

const char *report_outcome(const struct job_summary *job)
{
    return job->verdict ? verdict_word(job->verdict) : job_state_word(job->state);
}

static void print_remarks(const struct job_report *report)
{
    if (report->findings.count + report->notes.count > 0)
        terminal_print(stdout, "\n");
    report_findings_print(report->findings);
    FOR_EACH (note, report->notes)
        terminal_print(stdout, LOCALIZED("Note: %s\n", "说明：%s\n"),
                       phrase_localized(&note->message));
}

static void print_facts(const struct job_summary *job)
{
    g_autoptr(GString) line = g_string_new(NULL);
    if (job->exit_code.is_set)
        g_string_append_printf(line, LOCALIZED("exit code %d, ", "退出码 %d，"),
                               (int)job->exit_code.value);
    if (job->score.is_set)
        g_string_append_printf(line, LOCALIZED("score %g, ", "得分 %g，"), job->score.value);
    if (job->problem)
        g_string_append_printf(line, LOCALIZED("problem %s, ", "题目 %s，"), job->problem);
    if (job->backend)
        g_string_append_printf(line, LOCALIZED("backend %s, ", "后端 %s，"),
                               backend_kind_name(job->backend));
    if (job->soc)
        g_string_append_printf(line, LOCALIZED("chip %s, ", "芯片 %s，"), job->soc);
    terminal_print(stdout, LOCALIZED("  %sjob %s%s\n", "  %s作业 %s%s\n"), line->str, job->id,
                   job->practice ? LOCALIZED(", practice", "，练习") : "");
}

void report_print_waiting(FILE *stream, const struct waiting *waiting)
{
    terminal_print(stream, LOCALIZED("  place %d in the queue. %s\n", "  排在第 %d 位。%s\n"),
                   (int)waiting->place, phrase_localized(&waiting->message));
}

static void print_verdict(const struct job_summary *job)
{
    enum color color = job->state != JOB_FINISHED ? COLOR_YELLOW
                       : has_failed(job)          ? COLOR_RED
                                                  : COLOR_GREEN;
    terminal_print(stdout, "\n");
    terminal_print_colored(stdout, color, report_outcome(job));
    /* The docs and the API use the English name, so a Chinese reader sees it too. */
    if (language_is_chinese() && job->verdict)
        terminal_print(stdout, " (%s)", verdict_name(job->verdict));
    const char *message = phrase_localized(&job->message);
    terminal_print(stdout, "%s%s\n", *message ? LOCALIZED(": ", "：") : "", message);
}

static void print_artifacts(const char *id, const struct job_report *report)
{
    if (g_str_equal(id, "local"))
        return;
    if (report_profile_find(report->cases, NULL))
        terminal_print(stdout,
                       LOCALIZED("  where the time goes: npuctl profile %s\n",
                                 "  查看耗时分布：npuctl profile %s\n"),
                       id);
    else if (report->artifacts.count > 0)
        terminal_print(stdout,
                       LOCALIZED("  files written: %zu (npuctl download %s)\n",
                                 "  写入了 %zu 个文件（npuctl download %s）\n"),
                       report->artifacts.count, id);
}

static void print_exams(const struct job_document *job)
{
    FOR_EACH (demand, job->demands) {
        const char *mark = demand->state == DEMAND_PASSED   ? "✓"
                           : demand->state == DEMAND_FAILED ? "✗"
                                                            : "-";
        terminal_print(stdout, "  %s %s\n", mark, phrase_localized(&demand->message));
    }
    FOR_EACH (attempt, job->attempts) {
        terminal_print(stdout, LOCALIZED("  exam \"%s\": %s\n", "  考试“%s”：%s\n"),
                       phrase_localized(&attempt->title), phrase_localized(&attempt->message));
        if (attempt->certificate)
            terminal_print(stdout,
                           LOCALIZED("    you have passed it: npuctl certificate get %s\n",
                                     "    你已通过此考试：npuctl certificate get %s\n"),
                           attempt->exam);
    }
}

void report_print(const struct job_document *job)
{
    report_cases_print(job);
    print_remarks(&job->report);
    print_verdict(&job->summary);
    if (job->waiting)
        report_print_waiting(stdout, job->waiting);
    print_facts(&job->summary);
    print_artifacts(job->summary.id, &job->report);
    print_exams(job);
}

int report_job(const struct invocation *invocation, const cJSON *json)
{
    cleanup_record(job_document) job = job_document_from_json(json);
    const struct case_result *profiled = report_profile_find(job->report.cases, NULL);
    if (profiled && invocation_option(invocation, "profile") && !invocation->wants_json) {
        terminal_print(stdout, "\n");
        report_profile_print(profiled);
    }
    if (invocation->wants_json)
        terminal_print_json(json);
    else
        report_print(job);
    return has_failed(&job->summary) ? STATUS_JOB_FAILED : STATUS_SUCCESS;
}

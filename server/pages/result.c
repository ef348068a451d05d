#include <string.h>

#include "common/protocol/faults.h"
#include "server/exams/standing.h"
#include "server/http/wait.h"
#include "server/jobs/document.h"
#include "server/pages/html.h"
#include "server/pages/pages.h"
#include "server/store/jobs.h"
#include "server/store/logs.h"
#include "server/store/secret.h"

enum {
    /* Most jobs end within this, and their page then never has to reload. */
    WAIT_S = 2,
    SHOWN_LOG_BYTES = 256 << 10,
};

static const char *text_of(const struct html *html, struct phrase phrase)
{
    return (html->chinese && phrase.zh && *phrase.zh ? phrase.zh : phrase.en) ?: "";
}

static const char *word_of(const struct html *html, const struct term *term)
{
    return text_of(html, (struct phrase){term->name, term->chinese});
}

static const char *tone_of(enum verdict verdict, struct maybe_integer exit_code)
{
    return !verdict ? "pending" : result_is_success(verdict, exit_code) ? "good" : "bad";
}

/* The headings are separated by "|". */
static void begin_table(struct html *html, const char *headings)
{
    g_auto(GStrv) names = g_strsplit(headings, "|", 0);
    html_add(html, "<table>\n<tr>");
    for (char **name = names; *name; name++)
        html_add(html, "<th scope=\"col\">%s</th>", *name);
    html_add(html, "</tr>\n");
}

static void add_number_cell(struct html *html, struct maybe_number number)
{
    html_add(html, "<td>");
    if (number.is_set)
        html_add(html, "%.10g", number.value);
    html_add(html, "</td>");
}

static void add_summary(struct html *html, const struct job_document *document)
{
    const struct job_summary *job = &document->summary;
    html_add(html, "<h1 class=\"%s\">%s</h1>\n<p>%s</p>\n", tone_of(job->verdict, job->exit_code),
             word_of(html, job->verdict ? verdict_term(job->verdict) : job_state_term(job->state)),
             text_of(html, job->message));
    if (document->waiting)
        html_add(html, "<p>%s %d</p>\n<p>%s</p>\n",
                 HTML_SAY(html, "Place in the queue:", "排队位置："), (int)document->waiting->place,
                 text_of(html, document->waiting->message));
    FOR_EACH (note, document->report.notes)
        html_add(html, "<p class=\"notice\">%s</p>\n", text_of(html, note->message));

    begin_table(html, HTML_SAY(html, "Job|User|Problem|Score|SoC|Card seconds",
                               "作业|用户|题目|得分|SoC|卡时（秒）"));
    html_add(html, "<tr><td>%s</td><td>%s</td><td>%s</td>", job->id, job->user, job->problem ?: "");
    add_number_cell(html, (struct maybe_number){standing_cut_score(job->score.value),
                                                .is_set = job->score.is_set});
    html_add(html, "<td>%s</td><td>%.10g</td></tr>\n</table>\n", job->soc ?: "", job->card_seconds);
}

static void add_findings(struct html *html, struct finding_list findings)
{
    if (findings.count == 0)
        return;
    html_add(html, "<h2>%s</h2>\n", HTML_SAY(html, "Findings", "发现的问题"));
    g_autoptr(GArray) faults = faults_gather(findings);
    for (guint i = 0; i < faults->len; i++) {
        const struct fault *fault = &g_array_index(faults, struct fault, i);
        const struct finding *finding = fault->finding;
        html_add(html, "<div class=\"notice\"><p><strong>%s</strong> <code>%s",
                 word_of(html, severity_term(finding->severity)), finding->at.file ?: "");
        if (finding->at.line > 0)
            html_add(html, ":%d", (int)finding->at.line);
        g_autofree char *cases = text_list_join(fault->cases);
        html_add(html, "</code> <small>%s%s</small></p>\n<p>%s</p>\n",
                 *cases ? HTML_SAY(html, "Cases: ", "用例：") : "", cases,
                 text_of(html, finding->message));
        if (finding->at.source)
            html_add(html, "<pre>%s</pre>\n", finding->at.source);
        html_add(html, "</div>\n");
    }
}

static void add_mismatch(struct html *html, const struct mismatch_report *mismatch)
{
    html_add(html, "<tr><td>%s</td><td>%.0f</td><td>", mismatch->output, (double)mismatch->index);
    const cJSON *input;
    cJSON_ArrayForEach (input, mismatch->inputs)
        html_add(html, "%s = %.10g%s", input->string ?: "", value_from_json(input),
                 input->next ? ", " : "");
    html_add(html, "</td><td>%.10g</td><td>%.10g</td></tr>\n", mismatch->expected,
             mismatch->actual);
}

static void add_mismatches(struct html *html, const char *heading, const char *case_name,
                           struct mismatch_report_list mismatches)
{
    if (mismatches.count == 0)
        return;
    html_add(html, "<h3>%s (%s)</h3>\n", heading, case_name);
    begin_table(
        html, HTML_SAY(html, "Output|Index|Input|Expected|Actual", "输出|下标|输入|期望值|实际值"));
    FOR_EACH (mismatch, mismatches)
        add_mismatch(html, mismatch);
    html_add(html, "</table>\n");
}

static bool are_alike(struct mismatch_report_list one, struct mismatch_report_list other)
{
    for (size_t i = 0; i < MIN(one.count, other.count); i++)
        if (!record_equal(mismatch_report_type(), one.items[i], other.items[i]))
            return false;
    return one.count == other.count;
}

/* A fault that hits several cases is told once. */
static void add_detail(struct html *html, const struct job_document *job,
                       const struct case_result *item)
{
    const char *message = text_of(html, item->message);
    struct case_result *const *first = job->report.cases.items;
    while (!g_str_equal(text_of(html, (*first)->message), message))
        first++;
    if (!*message)
        return;
    if (strstr(text_of(html, job->summary.message), message))
        html_add(html, "%s", HTML_SAY(html, "As above", "见上文"));
    else if (faults_explain_case(job->report.findings, item))
        html_add(html, "%s", HTML_SAY(html, "See the findings", "见“发现的问题”"));
    else if (*first != item)
        html_add(html, "%s %s", HTML_SAY(html, "As in", "同"), (*first)->name);
    else
        html_add(html, "%s", message);
}

static void add_cases(struct html *html, const struct job_document *job)
{
    if (job->report.cases.count == 0)
        return;
    html_add(html, "<h2>%s</h2>\n", HTML_SAY(html, "Cases", "用例"));
    begin_table(html, HTML_SAY(html, "Case|Verdict|Detail", "用例|结果|说明"));
    FOR_EACH (item, job->report.cases) {
        html_add(html, "<tr><td>%s</td><td class=\"%s\">%s</td><td>", item->name,
                 tone_of(item->verdict, item->exit_code),
                 word_of(html, verdict_term(item->verdict)));
        add_detail(html, job, item);
        html_add(html, "</td></tr>\n");
    }
    html_add(html, "</table>\n");
    FOR_EACH (item, job->report.cases) {
        const struct mismatches *lists = item->mismatches;
        if (lists)
            add_mismatches(html, HTML_SAY(html, "First mismatches", "最先出现的不符"), item->name,
                           lists->first);
        if (lists && !are_alike(lists->first, lists->worst))
            add_mismatches(html, HTML_SAY(html, "Worst mismatches", "偏差最大的不符"), item->name,
                           lists->worst);
    }
}

static void add_stages(struct html *html, struct stage_report_list stages)
{
    if (stages.count == 0)
        return;
    html_add(html, "<h2>%s</h2>\n", HTML_SAY(html, "Stages", "阶段"));
    begin_table(html, HTML_SAY(html, "Stage|State|Milliseconds", "阶段|状态|耗时（毫秒）"));
    FOR_EACH (stage, stages) {
        html_add(html, "<tr><td>%s</td><td>%s</td>", word_of(html, stage_kind_term(stage->name)),
                 word_of(html, stage_state_term(stage->state)));
        add_number_cell(html, stage->wall_ms);
        html_add(html, "</tr>\n");
    }
    html_add(html, "</table>\n");
}

static void add_log(struct html *html, const char *log, bool is_cut)
{
    if (!*log)
        return;
    html_add(html, "<h2>%s</h2>\n<pre>%s</pre>\n", HTML_SAY(html, "Log", "日志"), log);
    if (is_cut)
        html_add(html, "<p>%s</p>\n",
                 HTML_SAY(html, "This is the start of the log. npuctl logs shows all of it.",
                          "以上是日志的开头。npuctl logs 可查看全部内容。"));
}

static int respond_result(struct request *request, const struct stored_job *stored,
                          struct message *error)
{
    int64_t log_offset = 0;
    cleanup_record(job_document) job = document_of_job(request->server, stored->id, error);
    g_autofree char *log =
        job ? logs_read(request->server->config->data, stored, &log_offset, SHOWN_LOG_BYTES, error)
            : NULL;
    if (!log)
        return -1;
    g_autofree char *own_link = g_strdup_printf("?key=%s&", stored->view_key);
    struct html html = html_begin(request, own_link, job->summary.state != JOB_FINISHED);
    add_summary(&html, job);
    add_findings(&html, job->report.findings);
    add_cases(&html, job);
    add_stages(&html, job->report.stages);
    /* A cut falls before a character, and none is longer than four bytes. */
    add_log(&html, log, log_offset > SHOWN_LOG_BYTES - 4);
    html_add(&html, "<p><small>%s</small></p>\n",
             HTML_SAY(&html, "Anyone who has this page's address can read it.",
                      "任何持有本页地址的人都可以查看本页。"));
    return html_respond(&html, MHD_HTTP_OK);
}

int pages_show_result(struct request *request, struct message *error)
{
    cleanup_record(stored_job) stored = NULL;
    if (jobs_find(request->server->db, request->id, &stored, error) < 0)
        return -1;
    const char *key = request_parameter(request, "key");
    if (!stored || !key || !secret_equals(stored->view_key, key))
        return REFUSE(request, MHD_HTTP_NOT_FOUND, error,
                      "There is no result at this address. Check that it was copied whole.",
                      "此地址没有对应的结果。请检查是否复制完整。");
    if (stored->state != JOB_FINISHED && wait_for_topic(request, request->id, WAIT_S))
        return 0;
    return respond_result(request, stored, error);
}

#include <string.h>

#include "common/protocol/faults.h"
#include "common/protocol/glossary.h"
#include "server/exams/standing.h"
#include "server/http/wait.h"
#include "server/pages/html.h"
#include "server/pages/pages.h"
#include "server/schedule/dispatch.h"
#include "server/store/jobs.h"
#include "server/store/logs.h"
#include "server/store/secret.h"

enum {
    /* Most jobs end within this, and their page then never has to reload. */
    WAIT_S = 2,
    SHOWN_LOG_BYTES = 256 << 10,
};

static const char *word_of(const struct html *html, const cJSON *object, const char *key)
{
    const char *name = json_string(object, key, "");
    return HTML_SAY(html, name, glossary_chinese(name));
}

static const char *tone_of(const cJSON *judged)
{
    const char *verdict = json_string(judged, "verdict", NULL);
    if (!verdict)
        return "pending";
    bool has_completed =
        strcmp(verdict, "completed") == 0 && json_integer(judged, "exit_code", -1) == 0;
    return strcmp(verdict, "accepted") == 0 || has_completed ? "good" : "bad";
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

static void add_value(struct html *html, const cJSON *value)
{
    if (cJSON_IsNumber(value))
        html_add(html, "%.10g", value->valuedouble);
    else if (cJSON_IsString(value))
        html_add(html, "%s", value->valuestring);
}

static void add_cell(struct html *html, const cJSON *object, const char *key)
{
    html_add(html, "<td>");
    add_value(html, json_member(object, key));
    html_add(html, "</td>");
}

static void add_summary(struct html *html, const cJSON *job)
{
    const char *outcome = jobs_is_finished(job) ? "verdict" : "state";
    html_add(html, "<h1 class=\"%s\">%s</h1>\n<p>%s</p>\n", tone_of(job),
             word_of(html, job, outcome), html_member(html, job, "message"));
    const cJSON *waiting = json_member(job, "waiting");
    if (cJSON_IsObject(waiting))
        html_add(html, "<p>%s %.0f</p>\n<p>%s</p>\n",
                 HTML_SAY(html, "Place in the queue:", "排队位置："),
                 json_number(waiting, "place", 0), html_member(html, waiting, "message"));
    const cJSON *note;
    cJSON_ArrayForEach (note, json_member(job, "notes"))
        html_add(html, "<p class=\"notice\">%s</p>\n", html_member(html, note, "message"));

    static const char *const FACTS[] = {"id", "user", "problem", "score", "soc", "card_seconds"};
    begin_table(html, HTML_SAY(html, "Job|User|Problem|Score|SoC|Card seconds",
                               "作业|用户|题目|得分|SoC|卡时（秒）"));
    html_add(html, "<tr>");
    for (size_t i = 0; i < G_N_ELEMENTS(FACTS); i++)
        add_cell(html, job, FACTS[i]);
    html_add(html, "</tr>\n</table>\n");
}

static void add_findings(struct html *html, const cJSON *findings)
{
    if (cJSON_GetArraySize(findings) == 0)
        return;
    html_add(html, "<h2>%s</h2>\n", HTML_SAY(html, "Findings", "发现的问题"));
    g_autoptr(GArray) faults = faults_gather(findings);
    for (guint i = 0; i < faults->len; i++) {
        const struct fault *fault = &g_array_index(faults, struct fault, i);
        const cJSON *finding = fault->finding;
        html_add(html, "<div class=\"notice\"><p><strong>%s</strong> <code>%s",
                 word_of(html, finding, "severity"), json_string(finding, "file", ""));
        if (json_integer(finding, "line", 0) > 0)
            html_add(html, ":%.0f", json_number(finding, "line", 0));
        g_autofree char *cases = json_join(fault->cases);
        html_add(html, "</code> <small>%s%s</small></p>\n<p>%s</p>\n",
                 *cases ? HTML_SAY(html, "Cases: ", "用例：") : "", cases,
                 html_member(html, finding, "message"));
        if (json_string(finding, "source", NULL))
            html_add(html, "<pre>%s</pre>\n", json_string(finding, "source", ""));
        html_add(html, "</div>\n");
    }
}

static void add_mismatch(struct html *html, const cJSON *mismatch)
{
    html_add(html, "<tr>");
    add_cell(html, mismatch, "output");
    add_cell(html, mismatch, "index");
    html_add(html, "<td>");
    const cJSON *input;
    cJSON_ArrayForEach (input, json_member(mismatch, "inputs")) {
        html_add(html, "%s = ", input->string ? input->string : "");
        add_value(html, input);
        html_add(html, "%s", input->next ? ", " : "");
    }
    html_add(html, "</td>");
    add_cell(html, mismatch, "expected");
    add_cell(html, mismatch, "actual");
    html_add(html, "</tr>\n");
}

static void add_mismatches(struct html *html, const cJSON *item, const char *which,
                           const char *heading)
{
    const cJSON *mismatches = json_member(json_member(item, "mismatches"), which);
    if (cJSON_GetArraySize(mismatches) == 0)
        return;
    html_add(html, "<h3>%s (%s)</h3>\n", heading, json_string(item, "name", ""));
    begin_table(
        html, HTML_SAY(html, "Output|Index|Input|Expected|Actual", "输出|下标|输入|期望值|实际值"));
    const cJSON *mismatch;
    cJSON_ArrayForEach (mismatch, mismatches)
        add_mismatch(html, mismatch);
    html_add(html, "</table>\n");
}

/* A fault that hits several cases is told once. */
static void add_detail(struct html *html, const cJSON *job, const cJSON *item)
{
    const char *message = html_member(html, item, "message");
    const cJSON *first;
    cJSON_ArrayForEach (first, json_member(job, "cases"))
        if (g_str_equal(html_member(html, first, "message"), message))
            break;
    if (!*message)
        return;
    if (strstr(html_member(html, job, "message"), message))
        html_add(html, "%s", HTML_SAY(html, "As above", "见上文"));
    else if (faults_explain_case(job, item))
        html_add(html, "%s", HTML_SAY(html, "See the findings", "见“发现的问题”"));
    else if (first != item)
        html_add(html, "%s %s", HTML_SAY(html, "As in", "同"), json_string(first, "name", ""));
    else
        html_add(html, "%s", message);
}

static void add_cases(struct html *html, const cJSON *job)
{
    const cJSON *cases = json_member(job, "cases");
    if (cJSON_GetArraySize(cases) == 0)
        return;
    html_add(html, "<h2>%s</h2>\n", HTML_SAY(html, "Cases", "用例"));
    begin_table(html, HTML_SAY(html, "Case|Verdict|Detail", "用例|结果|说明"));
    const cJSON *item;
    cJSON_ArrayForEach (item, cases) {
        html_add(html, "<tr><td>%s</td><td class=\"%s\">%s</td><td>", json_string(item, "name", ""),
                 tone_of(item), word_of(html, item, "verdict"));
        add_detail(html, job, item);
        html_add(html, "</td></tr>\n");
    }
    html_add(html, "</table>\n");
    cJSON_ArrayForEach (item, cases) {
        add_mismatches(html, item, "first", HTML_SAY(html, "First mismatches", "最先出现的不符"));
        const cJSON *lists = json_member(item, "mismatches");
        if (!cJSON_Compare(json_member(lists, "first"), json_member(lists, "worst"), true))
            add_mismatches(html, item, "worst",
                           HTML_SAY(html, "Worst mismatches", "偏差最大的不符"));
    }
}

static void add_stages(struct html *html, const cJSON *stages)
{
    if (cJSON_GetArraySize(stages) == 0)
        return;
    html_add(html, "<h2>%s</h2>\n", HTML_SAY(html, "Stages", "阶段"));
    begin_table(html, HTML_SAY(html, "Stage|State|Milliseconds", "阶段|状态|耗时（毫秒）"));
    const cJSON *stage;
    cJSON_ArrayForEach (stage, stages) {
        html_add(html, "<tr><td>%s</td><td>%s</td>", word_of(html, stage, "name"),
                 word_of(html, stage, "state"));
        add_cell(html, stage, "wall_ms");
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

/* This page looks into the lists that the document holds in print. */
static cJSON *read_job(struct request *request, struct message *error)
{
    g_autoptr(cJSON) document = dispatch_describe_job(request->server, request->id, error);
    g_autofree char *text = document ? json_print(document) : NULL;
    cJSON *job = text ? json_parse(text, strlen(text), "job", error) : NULL;
    if (cJSON_IsNumber(json_member(job, "score")))
        json_set(job, "score",
                 cJSON_CreateNumber(standing_cut_score(json_number(job, "score", 0))));
    return job;
}

static int respond_result(struct request *request, const cJSON *record, struct message *error)
{
    int64_t log_offset = 0;
    g_autoptr(cJSON) job = read_job(request, error);
    g_autofree char *log =
        job ? logs_read(request->server->config->data, record, &log_offset, SHOWN_LOG_BYTES, error)
            : NULL;
    if (!log)
        return -1;
    g_autofree char *own_link = g_strdup_printf("?key=%s&", json_string(record, "view_key", ""));
    struct html html = html_begin(request, own_link, !jobs_is_finished(job));
    add_summary(&html, job);
    add_findings(&html, json_member(job, "findings"));
    add_cases(&html, job);
    add_stages(&html, json_member(job, "stages"));
    /* A cut falls before a character, and none is longer than four bytes. */
    add_log(&html, log, log_offset > SHOWN_LOG_BYTES - 4);
    html_add(&html, "<p><small>%s</small></p>\n",
             HTML_SAY(&html, "Anyone who has this page's address can read it.",
                      "任何持有本页地址的人都可以查看本页。"));
    return html_respond(&html, MHD_HTTP_OK);
}

int pages_show_result(struct request *request, struct message *error)
{
    g_autoptr(cJSON) record = NULL;
    if (jobs_find(request->server->db, request->id, &record, error) < 0)
        return -1;
    const char *key = request_parameter(request, "key");
    if (!record || !key || !secret_equals(json_string(record, "view_key", ""), key))
        return REFUSE(request, MHD_HTTP_NOT_FOUND, error,
                      "There is no result at this address. Check that it was copied whole.",
                      "此地址没有对应的结果。请检查是否复制完整。");
    if (!jobs_is_finished(record) && wait_for_topic(request, request->id, WAIT_S))
        return 0;
    return respond_result(request, record, error);
}

#include "common/upload/rules.h"
#include "server/api/submission.h"
#include "server/http/body.h"
#include "server/http/respond.h"
#include "server/pages/html.h"
#include "server/pages/pages.h"
#include "server/store/secret.h"

enum {
    ONCE_BYTES = 12,
};

static void add_problem_choice(struct html *html)
{
    html_add(html, "<label>%s\n<select name=\"problem\">\n<option value=\"\">%s</option>\n",
             HTML_SAY(html, "Problem", "题目"),
             HTML_SAY(html, "By the operator's name", "按算子名自动选择"));
    FOR_EACH (problem, html->request->server->problems) {
        html_add(html, "<option value=\"%s\">%s: %s</option>\n", problem->id, problem->id,
                 HTML_SAY(html, problem->title.en, problem->title.zh));
    }
    html_add(html, "</select></label>\n");
}

/* The token comes first, so that the server knows the sender before the file arrives. */
void pages_add_form(struct html *html)
{
    g_autofree char *once = secret_random(ONCE_BYTES);
    html_add(html,
             "<h1>%s</h1>\n"
             "<form method=\"post\" action=\"/?lang=%s&amp;once=%s\""
             " enctype=\"multipart/form-data\">\n"
             "<label>%s\n<input name=\"token\" type=\"password\" autocomplete=\"current-password\""
             " required>\n<small>%s</small></label>\n",
             HTML_SAY(html, "Grade an Ascend C operator", "评测 Ascend C 算子"),
             request_language(html->request), once, HTML_SAY(html, "Token", "令牌"),
             HTML_SAY(html, "Make one on your account's page, or ask the pool's administrator.",
                      "可在账号页面创建，或向资源池管理员索取。"));
    add_problem_choice(html);
    html_add(html,
             "<label>%s\n<input name=\"file\" type=\"file\" required>\n"
             "<small>%s %d MiB%s</small></label>\n"
             "<label><input name=\"practice\" type=\"checkbox\" value=\"1\"> %s</label>\n"
             "<button>%s</button>\n</form>\n",
             HTML_SAY(html, "Project", "算子工程"),
             HTML_SAY(html, "A tar, zip, 7z or rar archive with op_host and op_kernel, up to",
                      "包含 op_host 和 op_kernel 的 tar、zip、7z 或 rar 压缩包，不超过"),
             UPLOAD_LIMIT_MIB, HTML_SAY(html, ".", "。"),
             HTML_SAY(html, "Practice: run the public cases only", "练习：只运行公开用例"),
             HTML_SAY(html, "Submit", "提交"));
}

int pages_show_form(struct request *request, struct message *error G_GNUC_UNUSED)
{
    struct html html = html_begin(request, "/plain?", false);
    pages_add_form(&html);
    return html_respond(&html, MHD_HTTP_OK);
}

void pages_show_failure(struct request *request, unsigned status, const struct message *reason)
{
    struct html html = html_begin(request, "/plain?", false);
    g_autofree char *text = g_utf8_make_valid(HTML_SAY(&html, reason->en, reason->zh), -1);
    html_add(&html, "<p class=\"notice bad\" role=\"alert\">%s</p>\n", text);
    if (g_str_equal(request->route->method, MHD_HTTP_METHOD_POST))
        pages_add_form(&html);
    else
        html_add(&html, "<p><a href=\"/\">%s</a></p>\n",
                 HTML_SAY(&html, "Go to the first page", "返回首页"));
    html_respond(&html, status);
}

/* A form can send no header. The same form, sent twice with the same contents, is one act. */
static void derive_idempotency_key(struct request *request)
{
    const char *once = request_parameter(request, "once");
    if (!once || request->idempotency_key)
        return;
    g_autofree char *digest = body_digest(request);
    g_autofree char *both = g_strconcat(once, digest, NULL);
    request->idempotency_key = g_compute_checksum_for_string(G_CHECKSUM_SHA256, both, -1);
}

/* The link's key opens this one job, so the token itself never enters an address or a cookie. */
int pages_submit_form(struct request *request, struct message *error)
{
    cleanup_record(stored_job) job = NULL;
    derive_idempotency_key(request);
    int status = submission_accept(request, (struct origin){0}, &job, error);
    if (!job)
        return status;
    g_autofree char *location = g_strdup_printf("/results/%s?key=%s&lang=%s", job->id,
                                                job->view_key, request_language(request));
    respond_add_header(request, MHD_HTTP_HEADER_LOCATION, location);
    return respond_empty(request, MHD_HTTP_SEE_OTHER);
}

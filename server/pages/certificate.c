/* A certificate's public page. Printed, it is the certificate, and its QR code leads back here. */
#include <qrencode.h>

#include "server/api/api.h"
#include "server/pages/html.h"
#include "server/pages/pages.h"

enum {
    /* The blank margin that scanners need, in modules. */
    QUIET_ZONE = 4,
    DAY_LENGTH = sizeof "2030-07-31" - 1,
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(QRcode, QRcode_free)

static void add_qr_code(struct html *html, const char *url)
{
    g_autoptr(QRcode) code = QRcode_encodeString8bit(url, 0, QR_ECLEVEL_M);
    if (!code)
        return;
    int side = code->width + 2 * QUIET_ZONE;
    html_add(html,
             "<svg viewBox=\"0 0 %d %d\" shape-rendering=\"crispEdges\" role=\"img\" "
             "aria-label=\"%s\"><rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/><path d=\"",
             side, side, HTML_SAY(html, "QR code of this page's address", "本页地址的二维码"));
    for (int i = 0; i < code->width * code->width; i++)
        if (code->data[i] & 1)
            html_add(html, "M%d %dh1v1h-1z", QUIET_ZONE + i % code->width,
                     QUIET_ZONE + i / code->width);
    html_add(html, "\"/></svg>\n");
}

static void add_day(struct html *html, const char *before, const char *time, const char *after)
{
    g_autofree char *day = g_strndup(time, DAY_LENGTH);
    html_add(html, "%s<time datetime=\"%s\">%s</time>%s", before, time, day, after);
}

static void add_state(struct html *html, const cJSON *certificate)
{
    const char *state = json_string(certificate, "state", "");
    if (g_str_equal(state, "valid")) {
        html_add(html, "<div class=\"notice good screen-only\"><p><strong>%s</strong></p></div>\n",
                 HTML_SAY(html, "This certificate is genuine and valid.", "此证书真实有效。"));
        return;
    }
    bool is_revoked = g_str_equal(state, "revoked");
    html_add(html, "<div class=\"notice bad\"><p><strong>");
    add_day(html, HTML_SAY(html, "This certificate is not valid. On ", "此证书无效。已于 "),
            json_string(certificate, "ended_at", ""),
            is_revoked ? HTML_SAY(html, " it was revoked.", " 被撤销。")
                       : HTML_SAY(html, " it was withdrawn, since its result no longer stands.",
                                  " 因成绩变更而失效。"));
    html_add(html, "</strong></p><p>%s</p></div>\n", json_string(certificate, "reason", ""));
}

/* It is printed too, so that no fresh copy shows a name that is known to be wrong. */
static void add_correction(struct html *html, const cJSON *corrected)
{
    if (!cJSON_IsObject(corrected))
        return;
    html_add(html, "<div class=\"notice\"><p>%s<strong>%s</strong>",
             HTML_SAY(html, "The holder's details have been corrected since it was issued, to: ",
                      "签发之后，持证人的信息已更正为："),
             json_string(corrected, "learner", ""));
    if (json_string(corrected, "student_number", NULL))
        html_add(html, " · %s %s", HTML_SAY(html, "Student number", "学号"),
                 json_string(corrected, "student_number", ""));
    html_add(html, "</p></div>\n");
}

static void add_submission(struct html *html, const cJSON *submission)
{
    bool is_model = g_str_equal(json_string(submission, "backend", ""), "cpu");
    html_add(html, "<dt>%s</dt><dd>%g / 100 · %s · %s<br>%s <code>%s</code></dd>\n",
             json_string(submission, "problem", ""), json_number(submission, "score", 0),
             json_string(submission, "soc", ""),
             is_model ? HTML_SAY(html, "on the CPU model", "CPU 模型评测")
                      : HTML_SAY(html, "on a card", "NPU 真机评测"),
             HTML_SAY(html, "Source SHA-256", "源码 SHA-256"),
             json_string(submission, "source_sha256", ""));
}

static void add_form(struct html *html, const cJSON *form, const char *url)
{
    html_add(html, "<article class=\"certificate\">\n<h1>%s</h1>\n<p class=\"learner\">%s</p>\n",
             HTML_SAY(html, "Certificate", "考试合格证书"), json_string(form, "learner", ""));
    if (json_string(form, "student_number", NULL))
        html_add(html, "<p>%s %s</p>\n", HTML_SAY(html, "Student number", "学号"),
                 json_string(form, "student_number", ""));
    html_add(html, "<p>%s</p>\n<h2>%s</h2>\n<p>%s %g / 100 · ",
             HTML_SAY(html, "has passed the exam", "已通过考试"), html_member(html, form, "title"),
             HTML_SAY(html, "Score", "成绩"), json_number(form, "score", 0));
    add_day(html, HTML_SAY(html, "Issued on ", "签发日期 "), json_string(form, "issued_at", ""),
            " (UTC)");
    html_add(html, "</p>\n<dl>\n");
    const cJSON *submission;
    cJSON_ArrayForEach (submission, json_member(form, "submissions"))
        add_submission(html, submission);
    html_add(html, "<dt>%s</dt><dd><code>%s</code></dd>\n</dl>\n",
             HTML_SAY(html, "Issuer's key", "签发方公钥"), json_string(form, "public_key", ""));
    add_qr_code(html, url);
    html_add(html, "<p><small>%s<br>%s</small></p>\n</article>\n",
             HTML_SAY(html, "Check that it is valid at", "查验地址"), url);
}

int pages_show_certificate(struct request *request, struct message *error)
{
    g_autoptr(cJSON) certificate = api_find_certificate(request, error);
    if (!certificate)
        return -1;
    struct html html = html_begin(request, "?", false);
    add_state(&html, certificate);
    add_correction(&html, json_member(certificate, "corrected"));
    add_form(&html, json_member(certificate, "signed"), json_string(certificate, "url", ""));
    html_add(&html, "<p class=\"screen-only\"><small>%s</small></p>\n",
             HTML_SAY(&html, "Print this page for a paper copy or a PDF.",
                      "打印本页即可得到纸质证书或 PDF。"));
    return html_respond(&html, MHD_HTTP_OK);
}

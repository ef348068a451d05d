/* A certificate's public page. Printed, it is the certificate, and its QR code leads back here. */
#include <qrencode.h>

#include "server/api/certificates.h"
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

static void add_state(struct html *html, const struct certificate *certificate)
{
    if (certificate->state == CERTIFICATE_VALID) {
        html_add(html, "<div class=\"notice good screen-only\"><p><strong>%s</strong></p></div>\n",
                 HTML_SAY(html, "This certificate is genuine and valid.", "此证书真实有效。"));
        return;
    }
    bool is_revoked = certificate->state == CERTIFICATE_REVOKED;
    g_autofree char *ended_at = time_print(certificate->ended_ms);
    html_add(html, "<div class=\"notice bad\"><p><strong>");
    add_day(html, HTML_SAY(html, "This certificate is not valid. On ", "此证书无效。已于 "),
            ended_at,
            is_revoked ? HTML_SAY(html, " it was revoked.", " 被撤销。")
                       : HTML_SAY(html, " it was withdrawn, since its result no longer stands.",
                                  " 因成绩变更而失效。"));
    html_add(html, "</strong></p><p>%s</p></div>\n", certificate->reason ?: "");
}

/* It is printed too, so that no fresh copy shows a name that is known to be wrong. */
static void add_correction(struct html *html, const struct certificate_holder *corrected)
{
    if (!corrected)
        return;
    html_add(html, "<div class=\"notice\"><p>%s<strong>%s</strong>",
             HTML_SAY(html, "The holder's details have been corrected since it was issued, to: ",
                      "签发之后，持证人的信息已更正为："),
             corrected->learner);
    if (corrected->student_number)
        html_add(html, " · %s %s", HTML_SAY(html, "Student number", "学号"),
                 corrected->student_number);
    html_add(html, "</p></div>\n");
}

static void add_submission(struct html *html, const struct certified_job *submission)
{
    bool is_model = submission->backend == BACKEND_CPU;
    html_add(html, "<dt>%s</dt><dd>%g / 100 · %s · %s<br>%s <code>%s</code></dd>\n",
             submission->problem, submission->score, submission->soc,
             is_model ? HTML_SAY(html, "on the CPU model", "CPU 模型评测")
                      : HTML_SAY(html, "on a card", "NPU 真机评测"),
             HTML_SAY(html, "Source SHA-256", "源码 SHA-256"), submission->source_sha256);
}

static void add_form(struct html *html, const struct signed_certificate *form, const char *url)
{
    html_add(html, "<article class=\"certificate\">\n<h1>%s</h1>\n<p class=\"learner\">%s</p>\n",
             HTML_SAY(html, "Certificate", "考试合格证书"), form->learner);
    if (form->student_number)
        html_add(html, "<p>%s %s</p>\n", HTML_SAY(html, "Student number", "学号"),
                 form->student_number);
    html_add(html, "<p>%s</p>\n<h2>%s</h2>\n<p>%s %g / 100 · ",
             HTML_SAY(html, "has passed the exam", "已通过考试"),
             HTML_SAY(html, form->title.en, form->title.zh), HTML_SAY(html, "Score", "成绩"),
             form->score);
    add_day(html, HTML_SAY(html, "Issued on ", "签发日期 "), form->issued_at, " (UTC)");
    html_add(html, "</p>\n<dl>\n");
    FOR_EACH (submission, form->submissions)
        add_submission(html, submission);
    html_add(html, "<dt>%s</dt><dd><code>%s</code></dd>\n</dl>\n",
             HTML_SAY(html, "Issuer's key", "签发方公钥"), form->public_key);
    add_qr_code(html, url);
    html_add(html, "<p><small>%s<br>%s</small></p>\n</article>\n",
             HTML_SAY(html, "Check that it is valid at", "查验地址"), url);
}

int pages_show_certificate(struct request *request, struct message *error)
{
    cleanup_record(certificate) certificate = api_find_certificate(request, error);
    if (!certificate)
        return -1;
    cleanup_record(signed_certificate) form = signed_certificate_from_json(certificate->form);
    struct html html = html_begin(request, "?", false);
    add_state(&html, certificate);
    add_correction(&html, certificate->corrected);
    add_form(&html, form, certificate->url);
    html_add(&html, "<p class=\"screen-only\"><small>%s</small></p>\n",
             HTML_SAY(&html, "Print this page for a paper copy or a PDF.",
                      "打印本页即可得到纸质证书或 PDF。"));
    return html_respond(&html, MHD_HTTP_OK);
}

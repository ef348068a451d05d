#include "server/pages/html.h"

#include <string.h>

#include "server/http/respond.h"

struct html html_begin_head(struct request *request)
{
    struct html html = {request, strcmp(request_language(request), "zh") == 0, g_string_new(NULL)};
    html_add(&html,
             "<!DOCTYPE html>\n<html lang=\"%s\">\n<head>\n<meta charset=\"utf-8\">\n"
             "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
             "<title>npupool</title>\n<link rel=\"icon\" href=\"/icon.svg\">\n",
             HTML_SAY(&html, "en", "zh-CN"));
    return html;
}

void html_begin_main(struct html *html, const char *own_link)
{
    html_add(html,
             "<header><a class=\"home\" href=\"/?lang=%s\">npupool</a>"
             "<a href=\"%slang=%s\">%s</a></header>\n<main>\n",
             request_language(html->request), own_link, HTML_SAY(html, "zh", "en"),
             HTML_SAY(html, "中文", "English"));
}

struct html html_begin(struct request *request, const char *own_link, bool live)
{
    struct html html = html_begin_head(request);
    html_add(&html, "<link rel=\"stylesheet\" href=\"/plain.css\">\n");
    if (live)
        html_add(&html, "<meta http-equiv=\"refresh\" content=\"1\">\n");
    html_add(&html, "</head>\n<body>\n");
    html_begin_main(&html, own_link);
    return html;
}

void html_add(struct html *html, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(html->text, markup);
}

int html_respond(struct html *html, unsigned status)
{
    html_add(html, "</main>\n");
    return html_send(html, status);
}

void html_show_dead_end(struct request *request, unsigned status, const struct message *reason)
{
    struct html html = html_begin(request, "?", false);
    if (status == MHD_HTTP_NOT_FOUND)
        html_add(&html, "<h1>%s</h1>\n<p>%s</p>\n",
                 HTML_SAY(&html, "There is no such page", "页面不存在"),
                 HTML_SAY(&html, "Check that the address was copied whole.",
                          "请检查地址是否复制完整。"));
    else
        html_add(&html, "<p class=\"notice bad\" role=\"alert\">%s</p>\n",
                 HTML_SAY(&html, reason->en, reason->zh));
    html_add(&html, "<p><a href=\"/\">%s</a></p>\n",
             HTML_SAY(&html, "Go to the home page", "返回首页"));
    html_respond(&html, status);
}

int html_send(struct html *html, unsigned status)
{
    html_add(html, "</body>\n</html>\n");
    g_autofree char *page = g_string_free(g_steal_pointer(&html->text), FALSE);
    return respond_text(html->request, status, "text/html; charset=utf-8", page);
}

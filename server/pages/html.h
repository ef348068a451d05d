/* Writes a page in the reader's language. Markup comes only from formats, never from arguments. */
#ifndef SERVER_PAGES_HTML_H
#define SERVER_PAGES_HTML_H

#include "server/http/request.h"

struct html {
    struct request *request;
    bool chinese;
    GString *text;
};

#define HTML_SAY(html, english, chinese_text) ((html)->chinese ? (chinese_text) : (english))

/* `own_link` leads back to this page, and ends in "?" or "&". A `live` page reloads itself. */
struct html html_begin(struct request *request, const char *own_link, bool live);
/* Like printf, but escapes every argument. */
void html_add(struct html *html, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Sends the page and frees it. */
int html_respond(struct html *html, unsigned status);
/* For a failure at an address that has no page of its own. */
failure_explainer html_show_dead_end;

/* The parts of html_begin and html_respond, for a page that has more than <main> in its body. */
struct html html_begin_head(struct request *request);
void html_begin_main(struct html *html, const char *own_link);
int html_send(struct html *html, unsigned status);

#endif

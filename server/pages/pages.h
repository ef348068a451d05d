/* The web app, and the plain pages that need no JavaScript. */
#ifndef SERVER_PAGES_PAGES_H
#define SERVER_PAGES_PAGES_H

#include "server/pages/html.h"

/* app.c */
request_handler pages_show_app, pages_get_asset, pages_get_style, pages_get_icon;

/* form.c */
request_handler pages_show_form, pages_submit_form;
void pages_add_form(struct html *html);
void pages_show_failure(struct request *request, unsigned status, const struct message *reason);

/* result.c */
request_handler pages_show_result;

/* certificate.c */
request_handler pages_show_certificate;

#endif

/* The plain form and its result page, which need no JavaScript. */
#ifndef SERVER_PAGES_PAGES_H
#define SERVER_PAGES_PAGES_H

#include "server/http/request.h"

/* form.c */
request_handler pages_show_form, pages_submit_form;
void pages_show_failure(struct request *request, unsigned status, const struct message *reason);

/* result.c */
request_handler pages_show_result;

/* html.c */
request_handler pages_get_style;

#endif

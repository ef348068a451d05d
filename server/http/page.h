/* Long lists, sent a page at a time. */
#ifndef SERVER_HTTP_PAGE_H
#define SERVER_HTTP_PAGE_H

#include "server/http/request.h"

/* Returns how many items to fetch: one more than `limit`, to tell whether a page follows. */
int page_fetch_count(struct request *request, struct message *error);
/* The next cursor is the member `cursor_key` of the last item that is sent. */
int page_respond(struct request *request, cJSON *items, int fetch_count, const char *cursor_key);

#endif

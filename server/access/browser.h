/* A browser's two cookies, and the guard against requests that other sites make it send. */
#ifndef SERVER_ACCESS_BROWSER_H
#define SERVER_ACCESS_BROWSER_H

#include "server/http/request.h"

/* Returns the session's secret, or NULL. A request with a bearer token has no session. */
const char *browser_session(const struct request *request);
/* NULL removes the cookie. */
void browser_set_session(struct request *request, const char *session);

/* Returns what the session must send as X-CSRF-Token, for g_free. */
char *browser_csrf_token(const char *session);
int browser_check_csrf(struct request *request, struct message *error);
/* For signing in, when there is no session yet. */
int browser_check_own_page(struct request *request, struct message *error);

/* Both return the browser's name as a place, for g_free. The first is NULL for an unmarked one. */
char *browser_place(const struct request *request);
char *browser_mark(struct request *request);

#endif

/*
 * Shares out the server's connections, so that slow or idle clients cannot starve the others.
 *
 * A connection is claimed while it carries a known user's request, and each user may hold only so
 * many. Any other connection is loose. A loose one is closed when it has been so for too long, or
 * when room runs short and its address has the most of them.
 */
#ifndef SERVER_HTTP_CONNECTIONS_H
#define SERVER_HTTP_CONNECTIONS_H

#include "server/http/request.h"

struct connections *connections_new(const struct config *config, unsigned capacity);
void connections_free(struct connections *connections);

/* libmicrohttpd's MHD_NotifyConnectionCallback. */
void connections_notice(void *connections, struct MHD_Connection *library_connection, void **state,
                        enum MHD_ConnectionNotificationCode event);
/* Refuses a user who has too many requests open. */
int connections_claim(struct request *request, struct message *error);
/* For the end of every request. */
void connections_release(struct request *request);
void connections_close_overdue(struct connections *connections);

#endif

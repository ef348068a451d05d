/* Decides who sent a request, and whether its route admits them. */
#ifndef SERVER_ACCESS_AUTHORIZE_H
#define SERVER_ACCESS_AUTHORIZE_H

#include "server/http/request.h"

/* Goes by the Authorization header, or else by the session's cookie. */
int authorize_request(struct request *request, struct message *error);
/* Goes by a token that came in a form. It may be NULL. */
int authorize_token(struct request *request, const char *token, struct message *error);
/* Refuses a request that was admitted a while ago, if it would not be now. */
int authorize_again(struct request *request, struct message *error);

#endif

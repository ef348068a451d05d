/* The handlers that act on many of one user's jobs at once. */
#ifndef SERVER_API_STORAGE_H
#define SERVER_API_STORAGE_H

#include "server/http/request.h"

/* jobs.c */
request_handler api_cancel_jobs;
/* Returns the id of the user whom the parameter "user" names, or else the sender's. */
int64_t api_find_subject(struct request *request, struct message *error);

#endif

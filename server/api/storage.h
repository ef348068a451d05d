/* The handlers for what one user has: many jobs at once, and the space that their files take. */
#ifndef SERVER_API_STORAGE_H
#define SERVER_API_STORAGE_H

#include "server/http/request.h"

/* jobs.c */
request_handler api_cancel_jobs;
/* Returns the id of the user whom the parameter "user" names, or else the sender's. */
int64_t api_find_subject(struct request *request, struct message *error);

/* artifacts.c */
request_handler api_admit_lease_artifacts;

/* storage.c */
request_handler api_get_storage, api_free_storage;

#endif

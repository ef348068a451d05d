/* The handlers that change problems, and what they share. */
#ifndef SERVER_API_AUTHORING_H
#define SERVER_API_AUTHORING_H

#include "server/http/request.h"

#define PROBLEM_VERSIONS ((struct number_range){1, 1e9, true})

/* publishing.c */
request_handler api_preview_files, api_preview_restoring, api_restore_problem;
/* Returns the document of the body's "files", for the problem in the path. */
struct problem *api_read_problem_files(struct request *request, struct message *error);
/*
 * Makes the document its problem's next version, unless nothing differs, and returns the answer.
 * The body may say which version it "replaces". `restores` is the version that it was, or 0.
 */
cJSON *api_publish_problem(struct request *request, const struct problem *problem, int64_t restores,
                           struct message *error);
int api_respond_published(struct request *request, const cJSON *answer);

/* authoring.c */
/* Returns a version of the problem in the path. 0 is the newest. */
struct problem *api_find_problem_version(struct request *request, double version,
                                         struct message *error);

/* drafts.c */
request_handler api_add_draft, api_list_drafts, api_get_draft, api_publish_draft, api_discard_draft;

#endif

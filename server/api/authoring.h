/* The handlers of problems, and what they share. */
#ifndef SERVER_API_AUTHORING_H
#define SERVER_API_AUTHORING_H

#include "common/protocol/authoring.h"
#include "server/http/request.h"

/* publishing.c */
request_handler api_push_problem, api_preview_files, api_preview_restoring, api_restore_problem;
/* Returns the document that the files make, for the problem in the path. */
struct problem *api_read_problem_files(struct request *request, struct problem_folder folder,
                                       struct message *error);
/*
 * Makes the document its problem's next version, unless nothing differs, and answers. `restores` is
 * the version that it was, or 0.
 */
int api_publish_problem(struct request *request, const struct problem *problem,
                        struct replacement replacement, int64_t restores, struct message *error);

/* authoring.c */
request_handler api_get_whole_problem, api_list_problem_versions;
/* Returns a version of the problem in the path. 0 is the newest. */
struct problem *api_find_problem_version(struct request *request, int64_t version,
                                         struct message *error);

/* drafts.c */
request_handler api_add_draft, api_list_drafts, api_get_draft, api_publish_draft, api_discard_draft;

#endif

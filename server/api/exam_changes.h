/* Every act on an exam can be previewed with "dry_run", is kept in its history, and can be undone.
 */
#ifndef SERVER_API_EXAM_CHANGES_H
#define SERVER_API_EXAM_CHANGES_H

#include "server/http/request.h"
#include "server/store/exam_changes.h"

/* Fills in the change that the request asks for. */
typedef int change_reader(struct request *request, struct exam_change *change,
                          struct message *error);

/* Is the whole of a handler. `respond` runs once results have followed, with the change as state.
 */
int api_handle_change(struct request *request, change_reader *read, request_handler *respond,
                      struct message *error);

request_handler api_list_exam_changes, api_undo_exam_change;

/* regrades.c */
request_handler api_undo_regrade;
/* Is 0 unless the path's id is a positive number. */
int64_t api_number_in_path(const struct request *request);

#endif

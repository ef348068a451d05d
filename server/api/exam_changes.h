/* Every act on an exam can be tried in a dry run, is kept in its history, and can be undone. */
#ifndef SERVER_API_EXAM_CHANGES_H
#define SERVER_API_EXAM_CHANGES_H

#include "server/http/request.h"
#include "server/store/exam_changes.h"

/* Returns the change that the request asks for. */
typedef struct planned_change *change_reader(struct request *request, struct message *error);

/* Is a whole handler. `respond` runs once results have followed, with the change as its state. */
int api_handle_change(struct request *request, change_reader *read, request_handler *respond,
                      struct message *error);
/*
 * Returns 1 if the backlog is empty. After 0 the handler returns, and is called again. An act waits
 * before it begins, so that it builds on settled results, and again before it answers.
 */
int api_await_backlog(struct request *request, struct message *error);
/* Is 0 unless the path's id is a positive number. */
int64_t api_number_in_path(const struct request *request);

#endif

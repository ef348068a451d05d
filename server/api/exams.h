/* What other handlers need of exams. */
#ifndef SERVER_API_EXAMS_H
#define SERVER_API_EXAMS_H

#include "common/protocol/exams/exam.h"
#include "server/http/request.h"

/* Returns the exam, if the sender may see it. Staff see all. */
struct exam *api_find_exam(struct request *request, const char *id, struct message *error);
/* The same for one that this user may take or has attempted. */
struct exam *api_find_own_exam(struct request *request, const char *id, int64_t user_id,
                               struct message *error);

#endif

/* A new job that names its exam. */
#ifndef SERVER_API_EXAM_ENTRY_H
#define SERVER_API_EXAM_ENTRY_H

#include "common/protocol/request.h"
#include "server/http/request.h"

/* Adds the exam's problem, backend and chip to what was asked. */
int exam_entry_read(struct request *request, struct job_options *asked, struct message *error);
/* Refuses the job if it would not count. */
int exam_entry_check(struct request *request, const struct job_options *asked,
                     struct message *error);

#endif

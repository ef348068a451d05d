/* A job as the API shows it: what is stored, with what it means for exams and why it waits. */
#ifndef SERVER_JOBS_DOCUMENT_H
#define SERVER_JOBS_DOCUMENT_H

#include "common/protocol/job.h"
#include "server/base/server.h"

struct job_document *document_of_job(struct server *server, const char *id, struct message *error);

#endif

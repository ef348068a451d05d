/* Reads the terms of an exam or of an extension from a JSON body. There, null removes a term. */
#ifndef SERVER_API_EXAM_TERMS_H
#define SERVER_API_EXAM_TERMS_H

#include "common/protocol/exams/exam.h"
#include "server/http/request.h"

/* Writes the body's terms over the exam's, and refuses unless the result is a whole exam. */
int exam_terms_read(struct request *request, struct exam_terms *terms, struct message *error);
/* Likewise for a learner's extension at the exam. */
int exam_terms_read_extension(struct request *request, const struct exam_terms *exam,
                              struct extension *extension, struct message *error);

#endif

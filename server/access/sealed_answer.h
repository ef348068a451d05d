/*
 * An answer in a form that may be stored, though it can hold tokens and sign-in links. It is
 * encrypted with the token or session that asked, of which the database has only a hash.
 */
#ifndef SERVER_ACCESS_SEALED_ANSWER_H
#define SERVER_ACCESS_SEALED_ANSWER_H

#include "server/http/request.h"

/* Takes the request's answer. The result is empty if that was a file or a stream. */
GBytes *sealed_answer_make(const struct request *request);
/* Answers the request with it. Returns false if it is empty, or is another token's. */
bool sealed_answer_send(struct request *request, GBytes *sealed);

#endif

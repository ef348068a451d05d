/*
 * Carries out a user's POST once, however often it is sent with the same Idempotency-Key.
 *
 * Each call of such a request's handler runs in one transaction with its receipt, and the handler's
 * own transactions nest in that. So what it commits is on disk only once it has returned.
 */
#ifndef SERVER_ACCESS_IDEMPOTENCY_H
#define SERVER_ACCESS_IDEMPOTENCY_H

#include "server/http/request.h"

/* A request's hold on its key. It starts as NULL, and stays so without a key. */
struct act;

/* Sets the request's key, if it has one and its route takes one. */
int idempotency_admit(struct request *request, struct message *error);
/* Returns 1 if the handler is to run. After 0 the request has the first answer, or waits for it. */
int idempotency_check(struct request *request, struct act **act, struct message *error);
int idempotency_run(struct request *request, struct act *act, request_handler *handle,
                    struct message *error);
/* For when a request has been answered, or has ended without that. */
void idempotency_end(struct request *request, struct act **ended);

#endif

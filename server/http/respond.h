/*
 * Answers a request. Each function that answers is 0, for a handler's `return`. The answer is sent
 * once the handler has returned, and a large one waits for its client in a file.
 */
#ifndef SERVER_HTTP_RESPOND_H
#define SERVER_HTTP_RESPOND_H

#include "server/http/request.h"

#define TYPE_JSON "application/json"
#define TYPE_TEXT "text/plain; charset=utf-8"

/* The reason for a 507. */
extern const struct message RESPOND_DISK_IS_FULL;

/* Adds to the response that is sent next. */
void respond_add_header(struct request *request, const char *name, const char *value);

/* Takes ownership of the response. `type` may be NULL. */
int respond_with(struct request *request, unsigned status, const char *type,
                 struct MHD_Response *response);
int respond_empty(struct request *request, unsigned status);
int respond_bytes(struct request *request, unsigned status, const char *type, const void *bytes,
                  size_t length);
int respond_text(struct request *request, unsigned status, const char *type, const char *text);
int respond_json(struct request *request, unsigned status, const cJSON *document);
#define respond_record(request, status, name, record)                                              \
    respond_typed(request, status, name##_type(), (const struct name *){record})
int respond_typed(struct request *request, unsigned status, const struct record_type *type,
                  const void *record);
/* Sends the file from `offset` to its present end, and takes ownership of the descriptor. */
int respond_file(struct request *request, const char *type, int fd, int64_t offset);
/* Makes a browser save the answer under this name, and never show it. */
void respond_name_download(struct request *request, const char *name);
/* Sends a refusal's reason. The reason of any other failure goes to the operator alone. */
void respond_failure(struct request *request, const struct message *reason);

/* For the daemon, which hands the answer to the connection or takes it back. */
bool respond_send(struct request *request);
void respond_withdraw(struct request *request);

#endif

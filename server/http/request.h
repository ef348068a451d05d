/*
 * One HTTP request, as its handler sees it.
 *
 * A handler runs once the body has arrived. It responds, or fails, or waits (server/http/wait.h),
 * in which case it is called again from the top.
 */
#ifndef SERVER_HTTP_REQUEST_H
#define SERVER_HTTP_REQUEST_H

#include <microhttpd.h>

#include "server/base/server.h"
#include "server/http/route.h"

struct request {
    struct server *server;
    struct MHD_Connection *connection;
    const struct route *route;
    char *id;                                  /* The path's "{id}". */
    void *query, *header_values, *body_record; /* The records that the route names. */
    struct user user;
    struct body *body;
    GHashTable *form_fields; /* Of a multipart body. */
    struct wait *wait;
    struct offloaded *offloaded;
    struct spool *spool;
    char *idempotency_key;
    /* What a handler keeps from one call to the next. */
    void *state;
    GDestroyNotify free_state;
    void (*on_end)(struct request *request); /* May be NULL. */
    int64_t arrived_ms; /* When its last byte came. While `admit` runs, the last so far. */
    int64_t audit_id;

    failure_explainer *explain; /* NULL sends a problem document. */
    unsigned refusal_status;    /* 0 makes a failure the server's own fault. */
    GPtrArray *headers;         /* Names and values for the response, in turn. */
    unsigned status;
    struct MHD_Response *response; /* From when it is made until it is sent. */
    bool copies_response;
    GBytes *response_copy; /* Of its body, unless that is a file or a stream. */
};

/* Like FAIL, for a fault of the request's. The user reads the message. */
#define REFUSE(request, status, error, ...)                                                        \
    (MESSAGE_SET(error, __VA_ARGS__), request_refuse(request, status))

/* Makes the error at hand a refusal, and is -1. */
static inline int request_refuse(struct request *request, unsigned status)
{
    request->refusal_status = status;
    return -1;
}

/* These give the records that the route's row names, read and checked. They cannot fail. */
#define request_query(request, name)                                                               \
    ((const struct name *)request_record((request)->route->query, #name, (request)->query))
#define request_headers(request, name)                                                             \
    ((const struct name *)request_record((request)->route->headers, #name,                         \
                                         (request)->header_values))
#define request_body(request, name)                                                                \
    ((const struct name *)request_record((request)->route->body_record, #name,                     \
                                         (request)->body_record))
const void *request_record(record_describer *type, const char *name, const void *record);
/* Reads the query and the headers anew. A form's fields are there only once the body is. */
int request_read_parameters(struct request *request, struct message *error);
void request_free_parameters(struct request *request);

/* These return NULL for what is absent or empty. A parameter is in the query or in the form. */
const char *request_header(const struct request *request, const char *name);
const char *request_form_field(const struct request *request, const char *name);
const char *request_parameter(const struct request *request, const char *name);

/* Returns "zh" or "en", by the parameter "lang", the pages' cookie or Accept-Language. */
const char *request_language(const struct request *request);
/* Returns NULL if the Authorization header is absent or of another scheme. */
const char *request_bearer_token(const struct request *request);
int request_socket(const struct request *request);

#endif

/*
 * Blocking HTTP requests to npud, on libcurl. Programs that use it link $(call libraries,libcurl).
 *
 * A connection stays open between requests and belongs to one thread at a time. Redirects are never
 * followed, so the token goes to no other address.
 */
#ifndef COMMON_HTTP_H
#define COMMON_HTTP_H

#include <stdint.h>

#include "common/json.h"

enum {
    HTTP_DEFAULT_IDLE_TIMEOUT_S = 60,
    /* The largest answer that is kept in memory. */
    HTTP_JSON_LIMIT_BYTES = 64 << 20,
};

struct http_connection;

struct http_request {
    const char *method;         /* NULL is GET, or POST if there is a body. */
    const char *path;           /* Follows the base URL. The caller escapes it. */
    const char *const *headers; /* "Name: value" lines, ending in NULL. */

    /* The body is at most one of these. A file is sent whole, whatever its offset. */
    const cJSON *json;
    const int *upload_fd;
    void (*on_upload)(uint64_t sent_bytes, uint64_t total_bytes, void *context);

    /* A successful answer goes to one of these as it arrives, or else into `response->json`. */
    const int *download_fd;
    int (*on_data)(const char *bytes, size_t length, void *context, struct message *error);

    void *context;           /* For the callbacks. */
    unsigned idle_timeout_s; /* The longest that no byte may move. 0 is the default. */
};

/* Declare it as `g_auto(http_response) response = {0}`. It can be used for several requests. */
typedef struct {
    int status;    /* 0 if no answer came, or if it broke off: such a request may be retried. */
    bool aborted;  /* The abort descriptor or a callback ended the request. */
    bool was_sent; /* The server may have seen the request. */
    cJSON *json;   /* The answer or the problem document. NULL if there was none. */
} http_response;

/* Makes the process trust the PEM file's certificates alone. Call it before any thread starts. */
int http_trust_authority(const char *path, struct message *error);

/* Takes an http or https URL, which may end in a path. `token` may be NULL. */
struct http_connection *http_connection_new(const char *base_url, const char *token,
                                            struct message *error);
void http_connection_free(struct http_connection *connection);
/* While this descriptor is readable, requests fail at once. It is never read or closed. */
void http_connection_set_abort_fd(struct http_connection *connection, int fd);

/* Succeeds on a 2xx answer. For any other, the error is the problem document's `detail`. */
int http_send(struct http_connection *connection, const struct http_request *request,
              http_response *response, struct message *error);
/* Tells whether a failed request may succeed when sent again: the server is down or restarting. */
bool http_failure_is_transient(const http_response *response);
void http_response_clear(http_response *response);

typedef struct http_connection http_connection;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(http_connection, http_connection_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(http_response, http_response_clear)

#endif

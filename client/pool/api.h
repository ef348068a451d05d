/* Requests to the pool's REST API, sent again when that is safe and may help. */
#ifndef CLIENT_POOL_API_H
#define CLIENT_POOL_API_H

#include "client/pool/credentials.h"
#include "common/http.h"
#include "common/record/record.h"

typedef struct api {
    struct http_connection *connection;
    bool is_signed_in;
    bool has_answered; /* A pool that was there is worth waiting for. A wrong address is not. */
    int64_t outage_start_us; /* 0 while the pool answers. */
    int retry_delay_ms;
} Api;

/* Signs in with the user's credentials, or with the given ones. Paths are under /api/v1. */
struct api *api_open(struct message *error);
struct api *api_open_as(const struct credentials *credentials, struct message *error);
void api_close(struct api *api);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Api, api_close)

/* Returns the path of one item and the suffix, with the id escaped, for g_free. */
char *api_path(const char *collection, const char *id, const char *suffix);
/* Returns the path with a query, for g_free: the members that are not empty, and all choices. */
#define api_path_with(path, name, record)                                                          \
    api_path_with_any(path, name##_type(), (const struct name *){record})
char *api_path_with_any(const char *path, const struct record_type *type, const void *record);

/* These return the answer's JSON object. `api_repeat` is for requests that do no harm twice. */
cJSON *api_get(struct api *api, const char *path, struct message *error);
cJSON *api_repeat(struct api *api, const struct http_request *request, struct message *error);
cJSON *api_post_once(struct api *api, const char *path, const cJSON *body, struct message *error);
cJSON *api_cancel_job(struct api *api, const char *id, struct message *error);
/* Returns the first page of a list, with the items of all its pages. */
cJSON *api_get_all(struct api *api, const char *path, struct message *error);

/*
 * A signed-in POST gets an Idempotency-Key, and is sent until it is answered. Any other request is
 * sent once, since a stream's caller has its own loop. Ctrl-C aborts a request.
 */
int api_send(struct api *api, const struct http_request *request, http_response *response,
             struct message *error);
void api_note_answer(struct api *api);
/* Returns false when it is time to give up, or at Ctrl-C. */
bool api_pause_before_retry(struct api *api);

#endif

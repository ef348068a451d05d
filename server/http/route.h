/* An address that npud answers. Its row routes a request, reads it, and describes it in OpenAPI. */
#ifndef SERVER_HTTP_ROUTE_H
#define SERVER_HTTP_ROUTE_H

#include "common/protocol/accounts/user.h"

struct request;

typedef int request_handler(struct request *request, struct message *error);
typedef void failure_explainer(struct request *request, unsigned status,
                               const struct message *reason);
typedef const struct record_type *record_describer(void);

/* Sets of roles. */
enum {
    ANYONE = 0, /* No token is needed. */
    LEARNERS = 1 << ROLE_LEARNER,
    ADMINS = 1 << ROLE_ADMIN,
    WORKERS = 1 << ROLE_WORKER,
    STAFF = 1 << ROLE_INSTRUCTOR | ADMINS,
    USERS = LEARNERS | STAFF,
};

enum body_kind {
    BODY_NONE,
    BODY_JSON,
    BODY_LARGE_JSON,
    BODY_BYTES,  /* A small file, as the body. */
    BODY_FILE,   /* The same, which may be empty, on its way to be kept like an upload. */
    BODY_UPLOAD, /* A file, as the body or as the multipart field "file". */
    BODY_FORM,   /* A multipart upload whose token is a field, ahead of the file. */
};

/* One thing that a route may answer. From 400 on, it is a problem document. */
struct answer {
    unsigned status;
    const char *doc;
    record_describer *record, *other_record;
    bool is_list; /* Of records, as {"items", "next"}. */
    const char *media_type;
};

struct route {
    const char *method;
    const char *path; /* One segment may be "{id}". A last segment "*" is any rest, or none. */
    unsigned roles;
    request_handler *handle;
    /* A page has none of these three, and is left out of the description. */
    const char *tag, *operation, *summary;
    const char *details;

    /* These are read and checked before the handler runs. */
    record_describer *query, *headers, *body_record;
    enum body_kind body;
    /* A worker may be newer than its server, so what it sends is read without being checked. */
    bool is_lenient;
    const char *body_media_type;  /* Of a file, if it has one. */
    const struct answer *answers; /* The last has no status. */

    /* May refuse before the body is read. */
    request_handler *admit;
    failure_explainer *explain; /* NULL for the usual. */
    /* Its handler stores the Idempotency-Key with the job that it makes, for good. */
    bool keeps_own_keys;
    /* May refuse to let an upload grow to this size. */
    int (*take_room)(struct request *request, int64_t bytes, struct message *error);
};

#endif

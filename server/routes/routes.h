/* Every address that npud answers, in a table for each subject. */
#ifndef SERVER_ROUTES_ROUTES_H
#define SERVER_ROUTES_ROUTES_H

#include "server/http/request.h"

#define API "/api/v1"

/* What a request holds. Each takes the name of a record. */
#define QUERY(name) .query = name##_type
#define HEADERS(name) .headers = name##_type
#define BODY(name) .body = BODY_JSON, .body_record = name##_type
#define LARGE_BODY(name) .body = BODY_LARGE_JSON, .body_record = name##_type

// clang-format off
#define ANSWERS(...) .answers = (const struct answer[]){__VA_ARGS__, {0}}
#define ONE(status_, name, text) {.status = status_, .doc = text, .record = name##_type}
#define EITHER(status_, name, other, text) {.status = status_, .doc = text, .record = name##_type, .other_record = other##_type}
#define MANY(name, text) {.status = 200, .doc = text, .record = name##_type, .is_list = true}
#define BYTES(type, text) {.status = 200, .doc = text, .media_type = type}
#define DONE(text) {.status = 204, .doc = text}
#define REFUSAL(status_, text) {.status = status_, .doc = text}
// clang-format on

extern const struct route JOB_ROUTES[], PROBLEM_ROUTES[], EXAM_ROUTES[], WORKSPACE_ROUTES[],
    ACCOUNT_ROUTES[], CLASS_ROUTES[], WORKER_ROUTES[], POOL_ROUTES[], PAGE_ROUTES[];

extern const struct route *const ROUTE_TABLES[];

request_handler routes_describe;

#endif

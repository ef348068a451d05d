/* Every address that npud answers, in a table for each subject. server/api/openapi/ describes them.
 */
#ifndef SERVER_ROUTES_ROUTES_H
#define SERVER_ROUTES_ROUTES_H

#include "server/http/request.h"

enum {
    ANYONE = 0,
    USERS = ROLE_LEARNER | ROLE_INSTRUCTOR | ROLE_ADMIN,
    STAFF = ROLE_INSTRUCTOR | ROLE_ADMIN,
};

#define API "/api/v1"

extern const struct route JOB_ROUTES[], PROBLEM_ROUTES[], EXAM_ROUTES[], WORKSPACE_ROUTES[],
    ACCOUNT_ROUTES[], POOL_ROUTES[], PAGE_ROUTES[];

extern const struct route *const ROUTE_TABLES[];

#endif

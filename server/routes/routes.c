#include "server/routes/routes.h"

const struct route *const ROUTE_TABLES[] = {
    JOB_ROUTES,     PROBLEM_ROUTES, EXAM_ROUTES, WORKSPACE_ROUTES,
    ACCOUNT_ROUTES, POOL_ROUTES,    PAGE_ROUTES, NULL,
};

#include "server/routes/routes.h"

#include "server/http/respond.h"
#include "server/routes/description.h"

const struct route *const ROUTE_TABLES[] = {
    JOB_ROUTES,   PROBLEM_ROUTES, EXAM_ROUTES, WORKSPACE_ROUTES, ACCOUNT_ROUTES,
    CLASS_ROUTES, WORKER_ROUTES,  POOL_ROUTES, PAGE_ROUTES,      NULL,
};

int routes_describe(struct request *request, struct message *error G_GNUC_UNUSED)
{
    static char *description;
    description = description ?: description_print(ROUTE_TABLES);
    return respond_text(request, MHD_HTTP_OK, TYPE_JSON, description);
}

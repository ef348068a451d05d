/* Makes openapi.json from the routes' rows. description.json holds what belongs to no route. */
#ifndef SERVER_ROUTES_DESCRIPTION_H
#define SERVER_ROUTES_DESCRIPTION_H

#include "server/http/route.h"

/* Returns JSON, for g_free. */
char *description_print(const struct route *const *tables);

#endif

/* Every address that npud answers. server/api/openapi/ describes the API's. */
#ifndef SERVER_ROUTES_H
#define SERVER_ROUTES_H

#include "server/http/request.h"

extern const struct route ROUTES[];

#endif

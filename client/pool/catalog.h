/* The problems on offer: the pool's, or with --local those installed beside npuctl. */
#ifndef CLIENT_POOL_CATALOG_H
#define CLIENT_POOL_CATALOG_H

#include "client/command_line/invocation.h"

extern const struct option CATALOG_OPTIONS[];

/* Returns {"items": [...], "next": null}, with every page in it. */
cJSON *catalog_list(const struct invocation *invocation, struct message *error);
/* Returns one problem with its statement and starter. */
cJSON *catalog_get(const struct invocation *invocation, const char *id, struct message *error);

#endif

/* What other handlers need of groups. */
#ifndef SERVER_API_GROUPS_H
#define SERVER_API_GROUPS_H

#include "server/http/request.h"

/* Refuses a name that no group has. */
int64_t api_find_group_id(struct request *request, const char *group, struct message *error);

#endif

/* What other handlers need of groups. */
#ifndef SERVER_API_GROUPS_H
#define SERVER_API_GROUPS_H

#include "common/protocol/exams/group.h"
#include "server/http/request.h"

/* Both refuse a name that no group has. */
int64_t api_find_group_id(struct request *request, const char *group, struct message *error);
int api_find_members(struct request *request, const char *group, struct group_member_list *members,
                     struct message *error);

#endif

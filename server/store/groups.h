/* Named sets of users, such as a class. Names that differ only in case are the same. */
#ifndef SERVER_STORE_GROUPS_H
#define SERVER_STORE_GROUPS_H

#include "server/store/db.h"

int groups_check_name(const char *name, struct message *error);
/* Both return the group's id. For the first, 0 means that there is none. */
int64_t groups_find(struct db *db, const char *name, struct message *error);
int64_t groups_provide(struct db *db, const char *name, struct message *error);
/* Returns rows of {name, member_count}. */
cJSON *groups_list(struct db *db, struct message *error);

int groups_set_member(struct db *db, int64_t group_id, int64_t user_id, bool is_member,
                      struct message *error);
/* Returns rows of {id, name, display_name}. */
cJSON *groups_members(struct db *db, int64_t group_id, struct message *error);

#endif

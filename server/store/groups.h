/* Named sets of users, such as a class. Names that differ only in case are the same. */
#ifndef SERVER_STORE_GROUPS_H
#define SERVER_STORE_GROUPS_H

#include "common/protocol/exams/group.h"
#include "server/store/db.h"

int groups_check_name(const char *name, struct message *error);
/* Both return the group's id. For the first, 0 means that there is none. */
int64_t groups_find(struct db *db, const char *name, struct message *error);
int64_t groups_provide(struct db *db, const char *name, struct message *error);
int groups_list(struct db *db, struct group_summary_list *groups, struct message *error);

int groups_set_member(struct db *db, int64_t group_id, int64_t user_id, bool is_member,
                      struct message *error);
int groups_members(struct db *db, int64_t group_id, struct group_member_list *members,
                   struct message *error);
/* Lists the group's exams that have not closed. */
int groups_list_exams(struct db *db, const char *name, struct exam_title_list *exams,
                      struct message *error);

#endif

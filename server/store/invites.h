/* Codes with which learners make their own accounts. */
#ifndef SERVER_STORE_INVITES_H
#define SERVER_STORE_INVITES_H

#include "common/protocol/accounts/sign_in.h"
#include "server/store/db.h"

struct invite_terms {
    int64_t author_id;
    int64_t group_id; /* 0 for none. */
    int64_t max_uses;
    double hours;
};

/* These leave out the `url`. The list is newest first. */
struct invite *invites_add(struct db *db, struct invite_terms terms, struct message *error);
int invites_list(struct db *db, struct invite_list *invites, struct message *error);

/* A code is taken however it is typed: in either case, with or without dashes. */
/* Returns the invite's id, or 0 if it is unknown, expired or used up, or its author may not invite.
 */
int64_t invites_find_usable(struct db *db, const char *code, struct message *error);
/* Returns 1 if there was such an invite. */
int invites_remove(struct db *db, const char *code, struct message *error);
/* Counts a use, and puts the user in the invite's group. */
int invites_use(struct db *db, int64_t id, int64_t user_id, struct message *error);

#endif

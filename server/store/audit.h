/* The log of administrative acts. */
#ifndef SERVER_STORE_AUDIT_H
#define SERVER_STORE_AUDIT_H

#include "common/protocol/accounts/audit.h"
#include "server/store/db.h"

struct audit_act {
    int64_t user_id;
    const char *address;
    const char *method;
    const char *path;
    const cJSON *details;
};

/* Returns the entry's id. */
int64_t audit_add(struct db *db, const struct audit_act *act, struct message *error);
int audit_set_status(struct db *db, int64_t id, unsigned status, struct message *error);
/* Lists the entries before `before_id`, newest first. `user` is a name, or NULL for all. */
int audit_list(struct db *db, const char *user, int64_t before_id, int count,
               struct audit_entry_list *entries, struct message *error);

#endif

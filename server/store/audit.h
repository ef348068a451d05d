/* The log of administrative acts. */
#ifndef SERVER_STORE_AUDIT_H
#define SERVER_STORE_AUDIT_H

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
/* Returns the entries before `before_id`, newest first. `user` is a name, or NULL for all. */
cJSON *audit_list(struct db *db, const char *user, int64_t before_id, int count,
                  struct message *error);

#endif

/* Problems that wait for their check, or to be published. A draft's id is that of its check's job.
 */
#ifndef SERVER_STORE_DRAFTS_H
#define SERVER_STORE_DRAFTS_H

#include "common/protocol/problem.h"
#include "server/store/db.h"

int drafts_add(struct db *db, const char *id, const struct problem *problem, struct message *error);
int drafts_remove(struct db *db, const char *id, struct message *error);

/* Returns them as the API shows them, newest first. */
cJSON *drafts_list(struct db *db, struct message *error);
/* Gives one with its "document", or NULL if there is none. */
int drafts_find(struct db *db, const char *id, cJSON **draft, struct message *error);
/* Returns the {id} of the author's drafts of this problem. */
cJSON *drafts_list_own(struct db *db, int64_t author_id, const char *problem,
                       struct message *error);

#endif

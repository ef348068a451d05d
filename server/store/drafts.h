/* Problems that wait for their check, or to be published. A draft's id is that of its check's job.
 */
#ifndef SERVER_STORE_DRAFTS_H
#define SERVER_STORE_DRAFTS_H

#include "common/protocol/authoring.h"
#include "server/store/db.h"

int drafts_add(struct db *db, const char *id, const struct problem *problem, struct message *error);
int drafts_remove(struct db *db, const char *id, struct message *error);

/* Lists the newest first, without their documents. */
int drafts_list(struct db *db, struct draft_list *drafts, struct message *error);
/* Gives NULL if there is none. */
int drafts_find(struct db *db, const char *id, struct draft **draft, struct message *error);
/* Lists the author's drafts of this problem. */
int drafts_list_own(struct db *db, int64_t author_id, const char *problem, struct text_list *ids,
                    struct message *error);

#endif

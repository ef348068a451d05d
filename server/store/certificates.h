/* Issued certificates, read as {id, state, reason, ended_at, signed}, and the key that signs them.
 */
#ifndef SERVER_STORE_CERTIFICATES_H
#define SERVER_STORE_CERTIFICATES_H

#include "server/store/attempts.h"

/* Makes the pool's key, unless it has one. */
int certificates_prepare(struct db *db, struct message *error);
/* Returns the key's secret seed, for g_free. */
char *certificates_read_seed(struct db *db, struct message *error);
/* Returns rows of {seed} for the keys that were replaced. */
cJSON *certificates_list_former_seeds(struct db *db, struct message *error);
/* Makes a new key, and signs every certificate again with it. */
int certificates_replace_key(struct db *db, struct message *error);

int certificates_add(struct db *db, struct candidate candidate, const cJSON *signed_form,
                     struct message *error);
/* These give NULL if there is none. Of those in one state, the newest has the best score. */
int certificates_find(struct db *db, const char *id, cJSON **certificate, struct message *error);
int certificates_find_newest(struct db *db, struct candidate candidate, const char *state,
                             cJSON **certificate, struct message *error);
/* Gives the certificate's {exam, user_id}. */
int certificates_find_holder(struct db *db, const char *id, cJSON **holder, struct message *error);
cJSON *certificates_list(struct db *db, int64_t user_id, struct message *error);

/* Withdraws those below the pass mark, and those that name a result which no longer stands. */
int certificates_withdraw_untrue(struct db *db, struct candidate candidate, bool has_passed,
                                 struct message *error);
/* `reason` may be NULL. */
int certificates_revoke(struct db *db, struct candidate candidate, const char *reason,
                        struct message *error);
int certificates_restore(struct db *db, struct candidate candidate, struct message *error);

#endif

/* What `npud check` and `npud backup` ask of the database. */
#ifndef SERVER_STORE_INTEGRITY_H
#define SERVER_STORE_INTEGRITY_H

#include "server/store/db.h"

/* Returns rows of {fault}, a sentence for each place where the database contradicts itself. */
cJSON *integrity_list_faults(struct db *db, struct message *error);
/* Returns rows of {id, text}, where `text` is the signed form as it is stored. */
cJSON *integrity_list_certificates(struct db *db, struct message *error);
/* Returns an object from the names of things, such as "jobs", to their numbers. */
cJSON *integrity_count_contents(struct db *db, struct message *error);

/* Visits each blob that must exist, as {hash, purpose}, until a visit fails. */
typedef int blob_visitor(void *context, const cJSON *blob, struct message *error);
int integrity_visit_blobs(struct db *db, blob_visitor *visit, void *context, struct message *error);

#endif

/* What `npud check` and `npud backup` ask of the database. */
#ifndef SERVER_STORE_INTEGRITY_H
#define SERVER_STORE_INTEGRITY_H

#include "server/store/db.h"

#define DECLARATIONS "server/store/integrity.def"
#include "common/record/declare.h"

/* Lists a sentence for each place where the database contradicts itself. */
int integrity_list_faults(struct db *db, struct text_list *faults, struct message *error);
int integrity_list_certificates(struct db *db, struct signed_text_list *certificates,
                                struct message *error);
/* Lists lines such as "jobs: 3". */
int integrity_count_contents(struct db *db, struct text_list *lines, struct message *error);

/* Visits each blob that must exist, until a visit fails. */
typedef int blob_visitor(void *context, const struct kept_blob *blob, struct message *error);
int integrity_visit_blobs(struct db *db, blob_visitor *visit, void *context, struct message *error);

#endif

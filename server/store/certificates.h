/* Issued certificates, and the key that signs them. */
#ifndef SERVER_STORE_CERTIFICATES_H
#define SERVER_STORE_CERTIFICATES_H

#include "common/protocol/certificate.h"
#include "server/store/candidate.h"

// clang-format off
/* SQL that is true if the row of `certificates` names that of `users` as it is now. */
#define CERTIFICATE_NAMES_HOLDER                                                                   \
    "(signed ->> 'learner' = coalesce(display_name, name)"                                         \
    " AND signed ->> 'student_number' IS student_number)"
/* SQL for the id of the valid certificate to show: the best of those with the right name. */
#define CERTIFICATE_CURRENT(exam_id, user_id)                                                      \
    "(SELECT held.id FROM certificates AS held JOIN users AS holder ON holder.id = held.user_id"   \
    " WHERE held.exam_id = " exam_id " AND held.user_id = " user_id " AND held.state = 'valid'"    \
    " ORDER BY " CERTIFICATE_NAMES_HOLDER " DESC, signed ->> 'score' DESC, held.number DESC)"
// clang-format on

/* Makes the pool's key, unless it has one. */
int certificates_prepare(struct db *db, struct message *error);
/* Returns the key's secret seed, for g_free. */
char *certificates_read_seed(struct db *db, struct message *error);
/* Lists the seeds of all keys, the newest first. */
int certificates_list_seeds(struct db *db, struct text_list *seeds, struct message *error);
int certificates_replace_key(struct db *db, struct message *error);
/* Signs the user's certificates with the key as it is now. */
int certificates_sign_again(struct db *db, int64_t user_id, struct message *error);

int certificates_add(struct db *db, struct candidate candidate, const cJSON *signed_form,
                     struct message *error);
/* These give NULL if there is none. */
int certificates_find(struct db *db, const char *id, struct certificate **certificate,
                      struct message *error);
int certificates_find_current(struct db *db, struct candidate candidate,
                              struct certificate **certificate, struct message *error);
int64_t certificates_count_revoked(struct db *db, struct candidate candidate,
                                   struct message *error);
int certificates_list(struct db *db, int64_t user_id, struct certificate_list *certificates,
                      struct message *error);
/* Lists each exam in which the user was ever issued one. */
int certificates_list_exams(struct db *db, int64_t user_id, struct text_list *exam_ids,
                            struct message *error);

/*
 * Withdraws those below the pass mark, and those that name a result which no longer stands. Those
 * that are true again become valid again.
 */
int certificates_follow_results(struct db *db, struct candidate candidate, bool has_passed,
                                struct message *error);
/* `reason` may be NULL. */
int certificates_revoke(struct db *db, struct candidate candidate, const char *reason,
                        struct message *error);
int certificates_restore(struct db *db, struct candidate candidate, struct message *error);

#endif

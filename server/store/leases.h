/*
 * Which worker holds which job.
 *
 * Deadlines and stages change often and are worthless after a restart, so they stay in memory, in
 * the temporary table `progress`.
 */
#ifndef SERVER_STORE_LEASES_H
#define SERVER_STORE_LEASES_H

#include "common/protocol/lease.h"
#include "server/store/db.h"

#define DECLARATIONS "server/store/leases.def"
#include "common/record/declare.h"

struct new_lease {
    const char *id;
    int64_t worker_id;
    const struct offer *offer;
    const char *ability; /* See server/schedule/offer.h. */
    const char *job_id;
    int64_t log_start;
    int64_t claim_us;
};

/* Makes `progress`, and gives the leases of the last run a whole new term. */
int leases_prepare(struct db *db, double term_s, struct message *error);
int leases_add(struct db *db, const struct new_lease *lease, double term_s, struct message *error);
int leases_reserve(struct db *db, const char *job_id, int64_t amount_us, struct message *error);
int leases_remove(struct db *db, const char *job_id, struct message *error);
int leases_renew(struct db *db, const char *job_id, double term_s, struct message *error);
int leases_set_stages(struct db *db, const char *job_id, struct stage_report_list stages,
                      struct message *error);

/* Gives NULL if there is no such lease. */
int leases_find(struct db *db, const char *id, struct lease **lease, struct message *error);
int leases_list_expired(struct db *db, struct lease_list *leases, struct message *error);
int leases_list_held_by(struct db *db, int64_t worker_id, struct lease_list *leases,
                        struct message *error);
int64_t leases_count_of_ability(struct db *db, const char *ability, struct message *error);

#endif

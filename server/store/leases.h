/*
 * Which worker holds which job, and what workers offer. A lease is read as {id, job_id, offer,
 * log_start, stages, asked, upload_hash, cancel_requested, lost_leases}.
 *
 * Deadlines and stages change often and are worthless after a restart, so they stay in memory, in
 * the temporary table `progress`.
 */
#ifndef SERVER_STORE_LEASES_H
#define SERVER_STORE_LEASES_H

#include "server/store/db.h"

struct new_lease {
    const char *id;
    int64_t worker_id;
    const cJSON *offer; /* {"backend", "socs": [names]} */
};

/* Makes `progress`, and gives the leases of the last run a whole new term. */
int leases_prepare(struct db *db, double term_s, struct message *error);
/* Gives the {id} of the oldest queued job that the offer can take, or NULL. */
int leases_pick_job(struct db *db, const cJSON *offer, cJSON **job, struct message *error);
int leases_add(struct db *db, const struct new_lease *lease, const char *job_id, int64_t log_start,
               double term_s, struct message *error);
int leases_remove(struct db *db, const char *job_id, struct message *error);
int leases_renew(struct db *db, const char *job_id, double term_s, struct message *error);
int leases_set_stages(struct db *db, const char *job_id, const cJSON *stages,
                      struct message *error);

/* Gives NULL if there is no such lease. */
int leases_find(struct db *db, const char *id, cJSON **lease, struct message *error);
cJSON *leases_list_expired(struct db *db, struct message *error);
cJSON *leases_list_held_by(struct db *db, int64_t worker_id, struct message *error);

int leases_record_offer(struct db *db, const cJSON *offer, struct message *error);
/* Both return an array of names, out of all that workers have ever offered. */
cJSON *leases_offered_backends(struct db *db, struct message *error);
/* The chips of the offer's backend, with the offer's own first. */
cJSON *leases_offered_socs(struct db *db, const cJSON *offer, struct message *error);

#endif

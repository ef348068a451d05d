/* The pool's figures, in Prometheus's text format. They name no user, job or worker. */
#ifndef SERVER_MONITORING_METRICS_H
#define SERVER_MONITORING_METRICS_H

#include "server/base/server.h"
#include "server/store/leases.h"

/* What has been measured since npud started. The rest is read from the database when asked for. */
struct metrics *metrics_new(void);
void metrics_free(struct metrics *metrics);

/* Takes the lease of a job that has just finished, and its result. */
void metrics_note_job(struct metrics *metrics, const struct lease *lease,
                      const struct job_result *result);

/* The page has two parts, each for g_free. The first grows with the queue, and needs no loop. */
char *metrics_report_stored(struct db *db, struct message *error);
char *metrics_report_live(const struct server *server, struct message *error);

#endif

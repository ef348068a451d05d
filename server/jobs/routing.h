/* Gives a job whose upload is unpacked its problem, its chip and its cases. */
#ifndef SERVER_JOBS_ROUTING_H
#define SERVER_JOBS_ROUTING_H

#include "server/base/server.h"
#include "server/store/leases.h"

/* Gives no assignment if the job has left the worker: refused, or to wait for its target. */
int routing_assign(struct server *server, const struct lease *lease,
                   const struct upload_facts *found, struct assignment **assignment,
                   struct message *error);

#endif

/* Decides, once an upload is unpacked, which problem grades it and on which chip. */
#ifndef COMMON_PROTOCOL_ROUTE_H
#define COMMON_PROTOCOL_ROUTE_H

#include "common/protocol/lease.h"

enum {
    ROUTE_DEFAULT_TIME_LIMIT_S = 30,
    /* A project's own test also compiles its caller and makes its data. */
    ROUTE_COMMAND_TIME_LIMIT_S = 300,
};

/*
 * A job that is not graded gets no problem. NULL means an invalid submission. `offered_socs` are
 * the chips at hand, best first.
 */
struct assignment *route_assign(const struct job_request *request, const struct upload_facts *found,
                                struct problem_list problems, struct text_list offered_socs,
                                struct message *error);

#endif

/* The problems on offer: the pool's, or with --local those installed beside npuctl. */
#ifndef CLIENT_POOL_CATALOG_H
#define CLIENT_POOL_CATALOG_H

#include "client/command_line/invocation.h"
#include "common/protocol/problem.h"

extern const struct option CATALOG_OPTIONS[];

/* With --json, it prints the list. */
int catalog_list(const struct invocation *invocation, struct problem_summary_list *summaries,
                 struct message *error);
struct problem_details *catalog_get(const struct invocation *invocation, const char *id,
                                    struct message *error);

#endif

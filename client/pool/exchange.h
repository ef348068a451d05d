/* For commands that are one request: options go in as JSON, and the answer comes out as a table. */
#ifndef CLIENT_POOL_EXCHANGE_H
#define CLIENT_POOL_EXCHANGE_H

#include "client/command_line/invocation.h"
#include "client/pool/api.h"

/* A list of columns ends in an empty one. A member named "at" or "…_at" is shown as a local time.
 */
struct column {
    const char *key;
    struct phrase heading;
};

/* What a day without a time means. */
enum day_edge {
    DAY_START,
    DAY_END,
};

/* These copy an option, if it was given, to the member of its name with "_" for "-". */
void exchange_copy_text(const struct invocation *invocation, const char *option, cJSON *object);
int exchange_copy_number(const struct invocation *invocation, const char *option, cJSON *object,
                         struct message *error);
/* Its member ends in "_at". A time without a zone is local. */
int exchange_copy_time(const struct invocation *invocation, const char *option, enum day_edge edge,
                       cJSON *object, struct message *error);

/* Sends the request, which takes effect once. An answer with no body is {}. */
cJSON *exchange_send(const char *method, const char *path, const cJSON *body,
                     struct message *error);
/* Sends it, and prints the answer. Returns the exit status. */
int exchange_show(const struct invocation *invocation, const char *method, const char *path,
                  const cJSON *body, void (*print)(const cJSON *answer), struct message *error);
/* Sends DELETE, and says that the item is revoked. Returns the exit status. */
int exchange_revoke(const struct invocation *invocation, const char *collection,
                    struct message *error);
/* Fetches every page of a list and prints it. Returns the exit status. */
int exchange_list(const struct invocation *invocation, const char *path,
                  const struct column *columns, struct message *error);
void exchange_print_table(const cJSON *items, const struct column *columns);
void exchange_print_row(const cJSON *item, const struct column *columns);

#endif

/* Reads the members of a JSON body. A bad one is refused with 400, and null counts as absent. */
#ifndef SERVER_API_FIELDS_H
#define SERVER_API_FIELDS_H

#include "server/http/request.h"

enum {
    FIELDS_LONGEST_LINE = 64,
};

/* For whatever expires: from under a second to ten years. */
#define LIFETIME_HOURS ((struct number_range){0.0001, 10 * 365 * 24, false})

/* Refuses any other member, so that no typing error goes unnoticed. */
#define FIELDS_ALLOW(request, error, ...)                                                          \
    fields_allow(request, (const char *const[]){__VA_ARGS__, NULL}, error)
int fields_allow(struct request *request, const char *const *keys, struct message *error);

/* Gives a text that must be there, as it came. */
int fields_text(struct request *request, const char *key, const char **text, struct message *error);

/* These leave the value alone if the member is absent. A line is short, printable and for g_free.
 */
int fields_line(struct request *request, const char *key, char **line, struct message *error);
int fields_number(struct request *request, const char *key, struct number_range range,
                  double *value, struct message *error);
int fields_flag(struct request *request, const char *key, bool *value, struct message *error);
int fields_time(struct request *request, const char *key, int64_t *time_ms, struct message *error);

bool fields_is_line(const char *text);

#endif

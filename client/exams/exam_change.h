/* Changes of an exam's terms and extensions, as `npuctl` shows and makes them. */
#ifndef CLIENT_EXAMS_EXAM_CHANGE_H
#define CLIENT_EXAMS_EXAM_CHANGE_H

#include "client/exams/effects.h"

/* Returns one line for what differs, for g_free. */
char *exam_change_describe(const struct transition *terms);
/* Previews the request, and then is like effects_confirm. */
int exam_change_confirm(const struct invocation *invocation, const char *method, const char *path,
                        const cJSON *body, struct message *error);

#endif

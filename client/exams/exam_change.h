/* Changes of an exam's terms and extensions, as `npuctl` shows and makes them. */
#ifndef CLIENT_EXAMS_EXAM_CHANGE_H
#define CLIENT_EXAMS_EXAM_CHANGE_H

#include "client/exams/effects.h"

/* Returns one line for what differs between a change's "before" and "after", for g_free. */
char *exam_change_describe(const cJSON *change);
/* Previews the request, and sends it. `print` takes its answer. Returns the exit status. */
int exam_change_send(const struct invocation *invocation, const char *method, const char *path,
                     const cJSON *body, void (*print)(const cJSON *answer), struct message *error);

#endif

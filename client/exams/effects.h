/* Acts on exams, which show what they will change before they happen. */
#ifndef CLIENT_EXAMS_EFFECTS_H
#define CLIENT_EXAMS_EFFECTS_H

#include "client/pool/exchange.h"
#include "common/protocol/exams/change.h"

/* --dry-run and --yes. */
extern const struct option EFFECTS_OPTIONS[];

/* Returns the record that the request gives in a dry run. */
void *effects_foresee(const struct invocation *invocation, const struct record_type *type,
                      const char *method, const char *path, const cJSON *body,
                      struct message *error);
/* Tells whether the preview is to be worded. A weighty one changes learners' results. */
bool effects_are_shown(const struct invocation *invocation, bool are_weighty);
/* Returns 1 to go on, and 0 after --dry-run. A terminal is asked first, and a script is not. */
int effects_confirm(const struct invocation *invocation, bool are_weighty, struct message *error);

void effects_print(const struct effects *effects);

#endif

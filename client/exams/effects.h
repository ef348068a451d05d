/* Acts on exams, which show what they will change before they happen. */
#ifndef CLIENT_EXAMS_EFFECTS_H
#define CLIENT_EXAMS_EFFECTS_H

#include "client/pool/exchange.h"

/* --dry-run and --yes. */
extern const struct option EFFECTS_OPTIONS[];

struct weighty_act {
    const char *method, *path;
    const cJSON *body;
    void (*print_preview)(const cJSON *preview);
    /* Tells whether the preview calls for a question. */
    bool (*is_weighty)(const cJSON *preview);
    void (*print)(const cJSON *answer);
};

/* A terminal is asked first, and a script is not. Returns the exit status. */
int effects_carry_out(const struct invocation *invocation, const struct weighty_act *act,
                      struct message *error);

/* These take the API's Effects. */
bool effects_exist(const cJSON *effects);
void effects_print(const cJSON *effects);

#endif

/* A launch as the model records it (npupool/profile.h), and the columns that describe one. */
#ifndef MSPROF_LAUNCH_H
#define MSPROF_LAUNCH_H

#include "common/json.h"

/* The vendor's files have one set of columns for cube cores and one for vector cores. */
enum side {
    SIDE_CUBE,
    SIDE_VECTOR,
};

/* Returns an array, which is empty if the folder holds no record. */
cJSON *launches_read(const char *folder);
const char *launch_name(const cJSON *launch);
bool core_is_on_side(const cJSON *core, enum side side);
int launch_core_count(const cJSON *launch, enum side side);
/* The mean of a member over that side's cores. */
double launch_mean_us(const cJSON *launch, enum side side, const char *key);
/* The vector blocks of a mixed kernel, or 0. */
int64_t launch_mix_blocks(const cJSON *launch);
/* Gives the launch's trace, if it has one, a new path. */
int launch_move_trace(const cJSON *launch, const char *folder, const char *path,
                      struct message *error);

/* Appends a field and a comma. It is quoted only if it must be, since scripts split on commas. */
void row_add_text(GString *row, const char *text);
/* Appends a pipe's time and its ratio, each with a comma. */
void row_add_pipe(GString *row, double busy_us, double core_us);

#endif

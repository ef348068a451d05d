/* A framework project's CMakePresets.json. */
#ifndef COMMON_PROJECT_PRESETS_H
#define COMMON_PROJECT_PRESETS_H

#include "common/json.h"

#define PRESETS_FILE "CMakePresets.json"

/* Returns a cache variable of the first preset. `presets` may be NULL. */
const char *presets_variable(const cJSON *presets, const char *name, const char *fallback);

#endif

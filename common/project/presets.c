#include "common/project/presets.h"

/* CMake takes a variable as a string, or as an object with a `value`. */
const char *presets_variable(const cJSON *presets, const char *name, const char *fallback)
{
    const cJSON *first = cJSON_GetArrayItem(json_member(presets, "configurePresets"), 0);
    const cJSON *variables = json_member(first, "cacheVariables");
    return json_string(json_member(variables, name), "value",
                       json_string(variables, name, fallback));
}

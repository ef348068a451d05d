/* cJSON with exact key look-ups, defaults, and strings that are always valid UTF-8. */
#ifndef COMMON_JSON_H
#define COMMON_JSON_H

#include <cjson/cJSON.h>
#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#include "common/message.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cJSON, cJSON_Delete)

/* Parses one whole document. A syntax error names `source` and the line. */
cJSON *json_parse(const char *text, size_t length, const char *source, struct message *error);
cJSON *json_read_file(const char *path, struct message *error);
/* Returns compact text, for g_free. */
char *json_print(const cJSON *value);

/* These take a NULL object, and give `fallback` for a member that is absent or of another type. */
cJSON *json_member(const cJSON *object, const char *key);
const char *json_string(const cJSON *object, const char *key, const char *fallback);
double json_number(const cJSON *object, const char *key, double fallback);
int64_t json_integer(const cJSON *object, const char *key, int64_t fallback);
bool json_is_true(const cJSON *object, const char *key);
/* Returns an array's strings with commas between them, for g_free. */
char *json_join(const cJSON *array);

/* Makes a string of any bytes, or null of NULL. */
cJSON *json_text(const char *bytes);
/* These add the member or replace it. `json_set` takes ownership of the value. */
void json_set(cJSON *object, const char *key, cJSON *value);
void json_set_text(cJSON *object, const char *key, const char *bytes);
/* A message is two members, KEY and KEY_zh. */
void json_set_message(cJSON *object, const char *key, const struct message *message);

#endif

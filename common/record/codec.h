/* Writes records as JSON, and reads them from it. */
#ifndef COMMON_RECORD_CODEC_H
#define COMMON_RECORD_CODEC_H

#include "common/record/record.h"

/* A record that is NULL gives null. */
cJSON *record_to_json(const struct record_type *type, const void *record);
cJSON *record_list_to_json(const struct record_type *type, struct record_list list);
/* Returns compact text, for g_free. */
char *record_print(const struct record_type *type, const void *record);
bool record_equal(const struct record_type *type, const void *one, const void *other);

/*
 * Takes what it can, as befits what a program wrote, which may be older or newer than this one. A
 * member that is missing or of another type stays empty, but a required text is then "" and a
 * required record has no members. What people write goes through common/record/check.h first.
 */
void *record_from_json(const struct record_type *type, const cJSON *object);
struct record_list record_list_from_json(const struct record_type *type, const cJSON *array);
/* Fails only if the text is not JSON. */
void *record_parse(const struct record_type *type, const char *text, size_t length,
                   const char *source, struct message *error);

/* These take one member. Reading replaces it, and accepts a number for a flag or a time. */
cJSON *field_to_json(const struct field *field, const void *record);
void field_from_json(const struct field *field, void *record, const cJSON *json);

/* Reads a number, or a text that spells one that is not finite. */
double value_from_json(const cJSON *json);

/* Returns RFC 3339 in UTC, to the millisecond, for g_free. */
char *time_print(int64_t time_ms);
/* Returns milliseconds, or -1 unless the text is a time with its zone from 1970 to 9998. */
int64_t time_parse(const char *text);

#endif

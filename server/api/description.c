/* Serves openapi.json, merged from the files of server/api/openapi/, one for each area. */
#include <string.h>

#include "server/api/api.h"
#include "server/base/embed.h"
#include "server/http/respond.h"

EMBED_TEXT(API_PARTS, "openapi-parts.json");

static int merge(cJSON *whole, const cJSON *part, struct message *error)
{
    const cJSON *member;
    cJSON_ArrayForEach (member, part) {
        cJSON *present = json_member(whole, member->string);
        if (!present)
            json_set(whole, member->string, cJSON_Duplicate(member, true));
        else if (!cJSON_IsObject(present) || !cJSON_IsObject(member))
            return FAIL_INTERNAL(error, "two parts of openapi.json give \"%s\"", member->string);
        else if (merge(present, member, error) < 0)
            return -1;
    }
    return 0;
}

static bool has_key(const cJSON *operation)
{
    const cJSON *parameter;
    cJSON_ArrayForEach (parameter, json_member(operation, "parameters"))
        if (g_str_equal(json_string(parameter, "name", ""), "Idempotency-Key"))
            return true;
    return false;
}

/* Every user's POST takes the key, so no part has to say so. */
static void add_key(cJSON *post)
{
    if (!json_has_text(json_member(post, "x-roles"), "admin") || has_key(post))
        return;
    cJSON *key = cJSON_CreateObject();
    json_set_text(key, "$ref", "#/components/parameters/IdempotencyKey");
    cJSON_AddItemToArray(
        json_member(post, "parameters") ?: cJSON_AddArrayToObject(post, "parameters"), key);
}

static char *make_description(struct message *error)
{
    g_autoptr(cJSON) parts = json_parse(API_PARTS, strlen(API_PARTS), "openapi-parts.json", error);
    if (!parts)
        return NULL;
    g_autoptr(cJSON) whole = cJSON_CreateObject();
    const cJSON *part;
    cJSON_ArrayForEach (part, parts) {
        if (merge(whole, part, error) < 0)
            return NULL;
    }
    const cJSON *path;
    cJSON_ArrayForEach (path, json_member(whole, "paths"))
        add_key(json_member(path, "post"));
    return json_print(whole);
}

int api_get_description(struct request *request, struct message *error)
{
    static char *description;
    if (!description)
        description = make_description(error);
    return description ? respond_text(request, MHD_HTTP_OK, TYPE_JSON, description) : -1;
}

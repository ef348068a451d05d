/* Serves openapi.json, merged from the files of server/api/openapi/, one for each area. */
#include <string.h>

#include "server/api/api.h"
#include "server/embed.h"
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
    return json_print(whole);
}

int api_get_description(struct request *request, struct message *error)
{
    static char *description;
    if (!description)
        description = make_description(error);
    return description ? respond_text(request, MHD_HTTP_OK, TYPE_JSON, description) : -1;
}

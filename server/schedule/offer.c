#include "server/schedule/offer.h"

#include "common/protocol/soc.h"

enum {
    LONGEST_NAME_BYTES = 128,
};

struct target target_of(const cJSON *object)
{
    return (struct target){json_string(object, "backend", NULL), json_string(object, "soc", NULL),
                           json_string(object, "toolkit", NULL)};
}

/* A worker's name is one segment of an address. */
static bool is_name(const char *text)
{
    return text && *text && strlen(text) <= LONGEST_NAME_BYTES && !strchr(text, '/') &&
           g_utf8_validate(text, -1, NULL);
}

bool offer_is_valid(const cJSON *offer)
{
    const char *backend = json_string(offer, "backend", "");
    const cJSON *socs = json_member(offer, "socs");
    const cJSON *toolkits = json_member(offer, "toolkits");
    const cJSON *name;
    cJSON_ArrayForEach (name, socs)
        if (!cJSON_IsString(name) || !soc_find(name->valuestring))
            return false;
    cJSON_ArrayForEach (name, toolkits)
        if (!is_name(cJSON_GetStringValue(name)))
            return false;
    return (g_str_equal(backend, "cpu") || g_str_equal(backend, "npu")) && cJSON_IsArray(socs) &&
           cJSON_IsArray(toolkits) && toolkits->child &&
           is_name(json_string(offer, "worker", NULL));
}

static bool has_soc(const cJSON *offer, const char *spelling)
{
    const cJSON *name;
    cJSON_ArrayForEach (name, json_member(offer, "socs"))
        if (!spelling || soc_matches(soc_find(name->valuestring), spelling))
            return true;
    return false;
}

bool offer_meets(const cJSON *offer, struct target target)
{
    const cJSON *toolkits = json_member(offer, "toolkits");
    return (!target.backend || g_str_equal(target.backend, json_string(offer, "backend", ""))) &&
           (!target.toolkit || !toolkits || json_has_text(toolkits, target.toolkit)) &&
           has_soc(offer, target.soc);
}

char *offer_ability(const cJSON *offer)
{
    g_autofree char *socs = json_print(json_member(offer, "socs"));
    g_autofree char *toolkits = json_print(json_member(offer, "toolkits"));
    g_autofree char *all = g_strconcat(json_string(offer, "backend", ""), socs, toolkits, NULL);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA1, all, -1);
}

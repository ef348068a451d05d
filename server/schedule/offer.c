#include "server/schedule/offer.h"

#include "common/protocol/soc.h"

enum {
    LONGEST_NAME_BYTES = 128,
};

/* A worker's name is one segment of an address. */
static bool is_name(const char *text)
{
    return *text && strlen(text) <= LONGEST_NAME_BYTES && !strchr(text, '/') &&
           g_utf8_validate(text, -1, NULL);
}

bool offer_is_valid(const struct offer *offer)
{
    FOR_EACH (name, offer->socs)
        if (!soc_find(name))
            return false;
    FOR_EACH (name, offer->toolkits)
        if (!is_name(name))
            return false;
    return offer->backend && offer->toolkits.count > 0 && is_name(offer->worker);
}

static bool has_soc(const struct offer *offer, const char *spelling)
{
    FOR_EACH (name, offer->socs)
        if (!spelling || soc_matches(soc_find(name), spelling))
            return true;
    return false;
}

bool offer_meets(const struct offer *offer, struct target target)
{
    return (!target.backend || target.backend == offer->backend) &&
           (!target.toolkit || offer->toolkits.count == 0 ||
            text_list_has(offer->toolkits, target.toolkit)) &&
           has_soc(offer, target.soc);
}

char *offer_ability(const struct offer *offer)
{
    struct offer able = {
        .backend = offer->backend, .toolkits = offer->toolkits, .socs = offer->socs};
    g_autofree char *text = record_print(offer_type(), &able);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA1, text, -1);
}

#include "server/webhooks/webhook_address.h"

#include <netinet/in.h>
#include <string.h>

enum {
    MAX_URL_BYTES = 2048,
    MAPPED_PREFIX_BYTES = 12,
};

/* The metadata services that are not link-local: Alibaba Cloud's, and AWS's over IPv6. */
static const char *const METADATA_SERVICES[] = {"100.100.100.200", "fd00:ec2::254", NULL};

bool webhook_address_is_allowed(GInetAddress *address)
{
    const guint8 *bytes = g_inet_address_to_bytes(address);
    if (g_inet_address_get_family(address) == G_SOCKET_FAMILY_IPV6 &&
        IN6_IS_ADDR_V4MAPPED((const struct in6_addr *)bytes)) {
        g_autoptr(GInetAddress) mapped =
            g_inet_address_new_from_bytes(bytes + MAPPED_PREFIX_BYTES, G_SOCKET_FAMILY_IPV4);
        return webhook_address_is_allowed(mapped);
    }
    g_autofree char *text = g_inet_address_to_string(address);
    return !g_inet_address_get_is_link_local(address) && !g_inet_address_get_is_any(address) &&
           !g_inet_address_get_is_multicast(address) && !g_strv_contains(METADATA_SERVICES, text);
}

bool webhook_url_is_allowed(const char *url)
{
    if (strlen(url) > MAX_URL_BYTES ||
        !g_regex_match_simple("^https?://[!-~]+\\z", url, G_REGEX_RAW, 0))
        return false;
    g_autoptr(GUri) parts = g_uri_parse(url, G_URI_FLAGS_NONE, NULL);
    if (!parts || !*g_uri_get_host(parts))
        return false;
    g_autoptr(GInetAddress) address = g_inet_address_new_from_string(g_uri_get_host(parts));
    return !address || webhook_address_is_allowed(address);
}

#include "server/http/peer.h"

#include <arpa/inet.h>
#include <gio/gio.h>
#include <string.h>

enum {
    IPV6_NETWORK_BYTES = 8,
};

/* A socket that listens on IPv6 shows an IPv4 client as ::ffff:a.b.c.d. */
static GInetAddress *from_ipv6(const struct in6_addr *address)
{
    if (IN6_IS_ADDR_V4MAPPED(address))
        return g_inet_address_new_from_bytes(address->s6_addr + 12, G_SOCKET_FAMILY_IPV4);
    return g_inet_address_new_from_bytes(address->s6_addr, G_SOCKET_FAMILY_IPV6);
}

static GInetAddress *connected_address(struct MHD_Connection *connection)
{
    const struct sockaddr *address =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr;
    if (address->sa_family == AF_INET6)
        return from_ipv6(&((const struct sockaddr_in6 *)address)->sin6_addr);
    return g_inet_address_new_from_bytes(
        (const guint8 *)&((const struct sockaddr_in *)address)->sin_addr, G_SOCKET_FAMILY_IPV4);
}

static GInetAddress *parse_address(const char *text)
{
    struct in6_addr address;
    return inet_pton(AF_INET6, text, &address) == 1 ? from_ipv6(&address)
                                                    : g_inet_address_new_from_string(text);
}

static bool is_trusted(const struct request *request, GInetAddress *address)
{
    const GPtrArray *proxies = request->server->config->trusted_proxies;
    for (guint i = 0; proxies && i < proxies->len; i++)
        if (g_inet_address_mask_matches(proxies->pdata[i], address))
            return true;
    return false;
}

static enum MHD_Result join_forwarded(void *joined, enum MHD_ValueKind kind G_GNUC_UNUSED,
                                      const char *name, const char *value)
{
    if (g_ascii_strcasecmp(name, "X-Forwarded-For") == 0)
        g_string_append_printf(joined, ",%s", value);
    return MHD_YES;
}

/* Each proxy appends its own client. Whatever stands before an untrusted one may be invented. */
static GInetAddress *find_sender(const struct request *request)
{
    GInetAddress *sender = connected_address(request->connection);
    g_autoptr(GString) joined = g_string_new(NULL);
    MHD_get_connection_values(request->connection, MHD_HEADER_KIND, join_forwarded, joined);
    g_auto(GStrv) hops = g_strsplit(joined->str, ",", 0);
    for (guint left = g_strv_length(hops); left > 0 && is_trusted(request, sender); left--) {
        GInetAddress *hop = parse_address(g_strstrip(hops[left - 1]));
        if (!hop)
            break;
        g_object_unref(sender);
        sender = hop;
    }
    return sender;
}

static char *network_of(GInetAddress *address)
{
    if (g_inet_address_get_family(address) == G_SOCKET_FAMILY_IPV4)
        return g_inet_address_to_string(address);
    struct in6_addr prefix = {0};
    memcpy(prefix.s6_addr, g_inet_address_to_bytes(address), IPV6_NETWORK_BYTES);
    g_autoptr(GInetAddress) network = from_ipv6(&prefix);
    return g_inet_address_to_string(network);
}

char *peer_address(const struct request *request)
{
    g_autoptr(GInetAddress) sender = find_sender(request);
    return g_inet_address_to_string(sender);
}

char *peer_network(const struct request *request)
{
    g_autoptr(GInetAddress) sender = find_sender(request);
    return network_of(sender);
}

char *peer_network_of_connection(struct MHD_Connection *connection)
{
    g_autoptr(GInetAddress) address = connected_address(connection);
    return network_of(address);
}

bool peer_uses_https(const struct request *request)
{
    const struct config *config = request->server->config;
    if (config->tls_certificate || g_str_has_prefix(config->public_url ?: "", "https:"))
        return true;
    g_autoptr(GInetAddress) address = connected_address(request->connection);
    return is_trusted(request, address) &&
           g_strcmp0(request_header(request, "X-Forwarded-Proto"), "https") == 0;
}

char *peer_public_url(const struct request *request, const char *path)
{
    const struct config *config = request->server->config;
    if (config->public_url)
        return g_build_path("/", config->public_url, path, NULL);
    return g_strconcat(peer_uses_https(request) ? "https://" : "http://",
                       request_header(request, MHD_HTTP_HEADER_HOST) ?: config->listen, path, NULL);
}

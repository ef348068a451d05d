#include "server/base/listener.h"

#include <netdb.h>
#include <string.h>
#include <sys/socket.h>

#include "common/cleanup.h"
#include "server/base/arrival.h"

typedef struct addrinfo addrinfo;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(addrinfo, freeaddrinfo)

static addrinfo *resolve(const char *address, struct message *error)
{
    g_autofree char *authority = g_strconcat("//", address, NULL);
    g_autofree char *host = NULL;
    g_autofree char *path = NULL;
    int port;
    if (!g_uri_split(authority, G_URI_FLAGS_NONE, NULL, NULL, &host, &port, &path, NULL, NULL,
                     NULL) ||
        !host || !*host || port < 0 || *path) {
        MESSAGE_SET(error, "\"%s\" is not an address to listen on, such as 127.0.0.1:8080.",
                    "“%s”不是监听地址，应形如 127.0.0.1:8080。", address);
        return NULL;
    }
    g_autofree char *service = g_strdup_printf("%d", port);
    addrinfo *found;
    int status = getaddrinfo(host, service, &(addrinfo){.ai_socktype = SOCK_STREAM}, &found);
    if (status != 0) {
        MESSAGE_SET(error, "Cannot find the host \"%s\": %s.", "找不到主机“%s”：%s。", host,
                    gai_strerror(status));
        return NULL;
    }
    return found;
}

int listener_check_address(const char *address, struct message *error)
{
    g_autoptr(addrinfo) found = resolve(address, error);
    return found ? 0 : -1;
}

int listener_open(const char *address, struct message *error)
{
    g_autoptr(addrinfo) found = resolve(address, error);
    if (!found)
        return -1;
    cleanup_fd int fd = socket(found->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (fd < 0 || setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) < 0 ||
        arrival_make_room(fd) < 0 || bind(fd, found->ai_addr, found->ai_addrlen) < 0 ||
        listen(fd, SOMAXCONN) < 0)
        return FAIL_ERRNO(error, "cannot listen on %s", address);
    return fd_steal(&fd);
}

char *listener_url(int fd, bool uses_tls, bool for_dialling)
{
    struct sockaddr_storage address;
    socklen_t length = sizeof address;
    char bound_host[NI_MAXHOST] = "", port[NI_MAXSERV] = "";
    if (getsockname(fd, (struct sockaddr *)&address, &length) == 0)
        getnameinfo((struct sockaddr *)&address, length, bound_host, sizeof bound_host, port,
                    sizeof port, NI_NUMERICHOST | NI_NUMERICSERV);
    const char *host = bound_host;
    if (for_dialling && strcmp(host, "0.0.0.0") == 0)
        host = "127.0.0.1";
    if (for_dialling && strcmp(host, "::") == 0)
        host = "::1";
    return g_strdup_printf(strchr(host, ':') ? "%s://[%s]:%s" : "%s://%s:%s",
                           uses_tls ? "https" : "http", host, port);
}

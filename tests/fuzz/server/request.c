/* A request that submits a job: its query, its proxies, and a file or a multipart form. */
#include <gio/gio.h>
#include <netinet/in.h>
#include <unistd.h>

#include "common/protocol/request.h"
#include "server/http/body.h"
#include "server/http/peer.h"
#include "server/http/request.h"
#include "tests/fuzz/fuzz.h"

static struct config config = {.data = "data"};
static struct server server = {.config = &config};
static const struct route ROUTE = {.query = job_request_type, .body = BODY_UPLOAD};

static enum MHD_Result on_request(void *context G_GNUC_UNUSED, struct MHD_Connection *connection,
                                  const char *path G_GNUC_UNUSED, const char *method G_GNUC_UNUSED,
                                  const char *version G_GNUC_UNUSED, const char *bytes,
                                  size_t *length, void **state)
{
    struct request *request = *state;
    struct message error;
    if (!request) {
        *state = request = g_new(struct request, 1);
        *request = (struct request){&server, connection, &ROUTE, .user.id = 1};
        g_free(peer_network(request));
        return body_begin(request, &error) < 0 ? MHD_NO : MHD_YES;
    }
    if (*length > 0) {
        body_receive(request, bytes, *length);
        *length = 0;
        return MHD_YES;
    }
    if (body_end(request, &error) > 0 && request_read_parameters(request, &error) == 0)
        g_free(body_digest(request));
    return MHD_NO;
}

static void on_end(void *context G_GNUC_UNUSED, struct MHD_Connection *connection G_GNUC_UNUSED,
                   void **state, enum MHD_RequestTerminationCode reason G_GNUC_UNUSED)
{
    g_autofree struct request *request = *state;
    if (!request)
        return;
    request_free_parameters(request);
    body_free(request);
}

void fuzz(const char *text, size_t length)
{
    static struct MHD_Daemon *daemon;
    if (!daemon) {
        config.trusted_proxies = g_ptr_array_new();
        g_ptr_array_add(config.trusted_proxies,
                        g_inet_address_mask_new_from_string("0.0.0.0/0", NULL));
        g_mkdir_with_parents("data/incoming", 0755);
        daemon = MHD_start_daemon(MHD_USE_NO_LISTEN_SOCKET, 0, NULL, NULL, on_request, NULL,
                                  MHD_OPTION_NOTIFY_COMPLETED, on_end, NULL, MHD_OPTION_END);
    }
    int ends[2];
    g_assert(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0);
    struct sockaddr_in peer = {.sin_family = AF_INET};
    MHD_add_connection(daemon, ends[0], (struct sockaddr *)&peer, sizeof peer);
    send(ends[1], text, length, MSG_DONTWAIT | MSG_NOSIGNAL);
    shutdown(ends[1], SHUT_WR);
    do
        MHD_run(daemon);
    while (MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_CURRENT_CONNECTIONS)->num_connections > 0);
    close(ends[1]);
}

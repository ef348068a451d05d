#include "server/base/server.h"

#include "server/schedule/dispatch.h"
#include "server/store/problems.h"

void server_reload(struct server *server)
{
    struct message error;
    dispatch_close(server);
    if (dispatch_open(server, &error) < 0 ||
        problems_read_newest(server->db, &server->problems, &error) < 0)
        SERVER_LOG("%s", error.en);
}

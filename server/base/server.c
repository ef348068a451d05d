#include "server/base/server.h"

#include "server/schedule/dispatch.h"
#include "server/store/problems.h"

void server_reload(struct server *server)
{
    struct message error;
    dispatch_close(server);
    cJSON *problems =
        dispatch_open(server, &error) < 0 ? NULL : problems_newest(server->db, &error);
    if (!problems) {
        SERVER_LOG("%s", error.en);
        return;
    }
    cJSON_Delete(server->problems);
    server->problems = problems;
}

#include "server/store/statistics.h"
#include "server/api/api.h"
#include "server/http/offload.h"
#include "server/http/respond.h"

enum {
    STEP_COUNT = 60,
};

static int send_statistics(struct request *request, struct message *error)
{
    int64_t step_s = request_query(request, statistics_query)->hours * 3600 / STEP_COUNT;
    cleanup_record(statistics) load =
        statistics_read(request->server->db, step_s, STEP_COUNT, error);
    return load ? respond_record(request, MHD_HTTP_OK, statistics, load) : -1;
}

int api_get_statistics(struct request *request, struct message *error)
{
    return offload(request, send_statistics, error);
}

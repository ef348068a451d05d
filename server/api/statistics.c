#include "server/store/statistics.h"
#include "server/api/api.h"
#include "server/http/offload.h"
#include "server/http/respond.h"
#include "server/store/jobs.h"

enum {
    STEP_COUNT = 60,
    DEFAULT_HOURS = 24,
    LONGEST_HOURS = 30 * 24,
};

static int send_statistics(struct request *request, struct message *error)
{
    struct db *db = request->server->db;
    double hours = DEFAULT_HOURS;
    if (request_number(request, "hours", (struct number_range){1, LONGEST_HOURS, true}, &hours,
                       error) < 0)
        return -1;
    int64_t step_s = (int64_t)hours * 3600 / STEP_COUNT;
    g_autoptr(cJSON) states = jobs_count_by_state(db, error);
    cJSON *steps = states ? statistics_list_steps(db, step_s * 1000, STEP_COUNT, error) : NULL;
    if (!steps)
        return -1;
    g_autoptr(cJSON) answer = cJSON_CreateObject();
    const cJSON *state;
    cJSON_ArrayForEach (state, states)
        cJSON_AddNumberToObject(answer, json_string(state, "name", ""),
                                json_number(state, "count", 0));
    cJSON_AddNumberToObject(answer, "step_s", (double)step_s);
    json_set(answer, "steps", steps);
    return respond_json(request, MHD_HTTP_OK, answer);
}

int api_get_statistics(struct request *request, struct message *error)
{
    return offload(request, send_statistics, error);
}

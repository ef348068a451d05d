/* What monitors and tools read. None of it needs a token, so none of it names a user or a job. */
#include "server/api/api.h"
#include "server/http/respond.h"
#include "server/store/jobs.h"

int api_get_health(struct request *request, struct message *error)
{
    if (users_find(request->server->db, "admin", error) < 0)
        return -1;
    return respond_text(request, MHD_HTTP_OK, TYPE_TEXT, "ok\n");
}

struct metric {
    const char *name, *type, *label, *help;
};

static void append_metric(GString *text, struct metric metric, const cJSON *rows)
{
    g_string_append_printf(text, "# HELP %s %s\n# TYPE %s %s\n", metric.name, metric.help,
                           metric.name, metric.type);
    const cJSON *row;
    cJSON_ArrayForEach (row, rows)
        g_string_append_printf(text, "%s{%s=\"%s\"} %.0f\n", metric.name, metric.label,
                               json_string(row, "name", ""), json_number(row, "count", 0));
}

static cJSON *count_responses(const struct server *server)
{
    cJSON *rows = cJSON_CreateArray();
    for (size_t digit = 2; digit < G_N_ELEMENTS(server->response_counts); digit++) {
        g_autofree char *name = g_strdup_printf("%zuxx", digit);
        cJSON *row = cJSON_CreateObject();
        json_set_text(row, "name", name);
        cJSON_AddNumberToObject(row, "count", (double)server->response_counts[digit]);
        cJSON_AddItemToArray(rows, row);
    }
    return rows;
}

int api_get_metrics(struct request *request, struct message *error)
{
    static const struct metric JOBS = {"npupool_jobs", "gauge", "state", "Unfinished jobs."};
    static const struct metric FINISHED = {"npupool_jobs_finished_total", "counter", "verdict",
                                           "Finished jobs."};
    static const struct metric RESPONSES = {"npupool_http_responses_total", "counter", "status",
                                            "HTTP responses since npud started."};
    g_autoptr(cJSON) states = jobs_count_by_state(request->server->db, error);
    g_autoptr(cJSON) verdicts = states ? jobs_count_by_verdict(request->server->db, error) : NULL;
    if (!verdicts)
        return -1;
    g_autoptr(cJSON) responses = count_responses(request->server);
    g_autoptr(GString) text = g_string_new(NULL);
    append_metric(text, JOBS, states);
    append_metric(text, FINISHED, verdicts);
    append_metric(text, RESPONSES, responses);
    return respond_text(request, MHD_HTTP_OK, "text/plain; version=0.0.4; charset=utf-8",
                        text->str);
}

#include "server/monitoring/metrics.h"

#include "common/disk.h"
#include "common/protocol/soc.h"
#include "server/monitoring/exposition.h"
#include "server/schedule/dispatch.h"
#include "server/store/figures.h"

struct metrics {
    struct histograms *waits;
    struct histograms *stages;
};

static const struct {
    struct metric metric;
    cJSON *(*read)(struct db *db, struct message *error);
} OF_THE_POOL[] = {
    {{"npupool_jobs", "gauge", "Unfinished jobs."}, figures_unfinished_jobs},
    {{"npupool_queue_longest_wait_seconds", "gauge", "The age of the oldest queued job."},
     figures_longest_waits_s},
    {{"npupool_jobs_finished_total", "counter", "Finished jobs."}, figures_verdicts},
    {{"npupool_card_seconds_total", "counter", "Card time charged."}, figures_card_seconds},
};

static const struct {
    struct metric metric;
    cJSON *(*read)(struct db *db, const cJSON *names, struct message *error);
} OF_PRESENT_WORKERS[] = {
    {{"npupool_workers", "gauge", "Workers that are there and not drained."}, figures_workers},
    {{"npupool_chips", "gauge", "Chips of the workers that are there."}, figures_chips},
};

static const struct metric STARTABLE = {"npupool_startable_jobs", "gauge",
                                        "Queued jobs that new workers could start at once."};
static const struct metric WAITS = {"npupool_queue_wait_seconds", "histogram",
                                    "How long finished jobs waited for their worker."};
static const struct metric STAGES = {"npupool_stage_seconds", "histogram",
                                     "The wall time of finished jobs' stages."};
static const struct metric RESPONSES = {"npupool_http_responses_total", "counter",
                                        "HTTP responses since npud started."};
static const struct metric ROOM = {"npupool_upload_room_bytes", "gauge",
                                   "Free disk space above what uploads must leave."};

struct metrics *metrics_new(void)
{
    struct metrics *metrics = g_new(struct metrics, 1);
    *metrics = (struct metrics){histograms_new("backend"), histograms_new("stage")};
    return metrics;
}

void metrics_free(struct metrics *metrics)
{
    histograms_free(metrics->waits);
    histograms_free(metrics->stages);
    g_free(metrics);
}

void metrics_note_job(struct metrics *metrics, const struct lease *lease,
                      const struct job_result *result)
{
    histograms_observe(metrics->waits, backend_kind_name(lease->offer->backend),
                       (double)lease->waited_ms / 1e3);
    FOR_EACH (stage, result->report.stages)
        if (stage->name && stage->wall_ms.is_set)
            histograms_observe(metrics->stages, stage_kind_name(stage->name),
                               stage->wall_ms.value / 1e3);
}

char *metrics_report_stored(struct db *db, struct message *error)
{
    g_autoptr(GString) page = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(OF_THE_POOL); i++) {
        g_autoptr(cJSON) rows = OF_THE_POOL[i].read(db, error);
        if (!rows)
            return NULL;
        exposition_add_rows(page, OF_THE_POOL[i].metric, rows);
    }
    return g_string_free(g_steal_pointer(&page), FALSE);
}

static int add_workers(GString *page, const struct server *server, struct message *error)
{
    cleanup_list(text) names = dispatch_list_present(server);
    g_autoptr(cJSON) present = cJSON_CreateStringArray(names.items, (int)names.count);
    for (size_t i = 0; i < G_N_ELEMENTS(OF_PRESENT_WORKERS); i++) {
        g_autoptr(cJSON) rows = OF_PRESENT_WORKERS[i].read(server->db, present, error);
        if (!rows)
            return -1;
        exposition_add_rows(page, OF_PRESENT_WORKERS[i].metric, rows);
    }
    return 0;
}

/* A `soc` of NULL stands for workers with every chip. */
static cJSON *count_startable_on(const struct server *server, enum backend_kind backend,
                                 const struct soc *soc)
{
    cleanup_record(offer) offer = offer_copy(&(struct offer){.backend = backend});
    for (size_t i = 0; i < SOC_COUNT; i++)
        if (!soc || soc == &SOCS[i])
            text_list_add(&offer->socs, SOCS[i].name);
    cJSON *row = cJSON_CreateObject();
    json_set_text(row, "backend", backend_kind_name(backend));
    json_set_text(row, "soc", soc ? soc->name : "any");
    cJSON_AddNumberToObject(row, "value", (double)dispatch_count_startable(server, offer));
    return row;
}

static cJSON *count_startable(const struct server *server)
{
    cJSON *rows = cJSON_CreateArray();
    cJSON_AddItemToArray(rows, count_startable_on(server, BACKEND_CPU, NULL));
    cJSON_AddItemToArray(rows, count_startable_on(server, BACKEND_NPU, NULL));
    for (size_t i = 0; i < SOC_COUNT; i++)
        cJSON_AddItemToArray(rows, count_startable_on(server, BACKEND_NPU, &SOCS[i]));
    return rows;
}

static cJSON *count_responses(const struct server *server)
{
    cJSON *rows = cJSON_CreateArray();
    for (size_t digit = 2; digit < G_N_ELEMENTS(server->response_counts); digit++) {
        g_autofree char *status = g_strdup_printf("%zuxx", digit);
        cJSON *row = cJSON_CreateObject();
        json_set_text(row, "status", status);
        cJSON_AddNumberToObject(row, "value", (double)server->response_counts[digit]);
        cJSON_AddItemToArray(rows, row);
    }
    return rows;
}

char *metrics_report_live(const struct server *server, struct message *error)
{
    g_autoptr(GString) page = g_string_new(NULL);
    if (add_workers(page, server, error) < 0)
        return NULL;
    g_autoptr(cJSON) startable = count_startable(server);
    exposition_add_rows(page, STARTABLE, startable);
    exposition_add_histograms(page, WAITS, server->metrics->waits);
    exposition_add_histograms(page, STAGES, server->metrics->stages);
    g_autoptr(cJSON) responses = count_responses(server);
    exposition_add_rows(page, RESPONSES, responses);
    const struct config *config = server->config;
    exposition_add_value(page, ROOM,
                         disk_free_bytes(config->data) - config->min_free_mib * (1 << 20));
    return g_string_free(g_steal_pointer(&page), FALSE);
}

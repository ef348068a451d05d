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
    int (*read)(struct db *db, struct sample_list *samples, struct message *error);
} OF_THE_POOL[] = {
    {{"npupool_jobs", "gauge", "Unfinished jobs.", "state", "backend"}, figures_unfinished_jobs},
    {{"npupool_queue_longest_wait_seconds", "gauge", "The age of the oldest queued job.",
      .label = "backend"},
     figures_longest_waits_s},
    {{"npupool_jobs_finished_total", "counter", "Finished jobs.", .label = "verdict"},
     figures_verdicts},
    {{"npupool_card_seconds_total", "counter", .help = "Card time charged."}, figures_card_seconds},
};

static const struct {
    struct metric metric;
    int (*read)(struct db *db, const cJSON *names, struct sample_list *samples,
                struct message *error);
} OF_PRESENT_WORKERS[] = {
    {{"npupool_workers", "gauge", "Workers that are there and not drained.", .label = "backend"},
     figures_workers},
    {{"npupool_chips", "gauge", "Chips of the workers that are there.", "soc", "health"},
     figures_chips},
};

static const struct metric STARTABLE = {"npupool_startable_jobs", "gauge",
                                        "Queued jobs that new workers could start at once.",
                                        "backend", "soc"};
static const struct metric WAITS = {"npupool_queue_wait_seconds", "histogram",
                                    .help = "How long finished jobs waited for their worker."};
static const struct metric STAGES = {"npupool_stage_seconds", "histogram",
                                     .help = "The wall time of finished jobs' stages."};
static const struct metric RESPONSES = {"npupool_http_responses_total", "counter",
                                        "HTTP responses since npud started.", .label = "status"};
static const struct metric ROOM = {"npupool_upload_room_bytes", "gauge",
                                   .help = "Free disk space above what uploads must leave."};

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
        cleanup_list(sample) samples = {0};
        if (OF_THE_POOL[i].read(db, &samples, error) < 0)
            return NULL;
        exposition_add_samples(page, OF_THE_POOL[i].metric, samples);
    }
    return g_string_free(g_steal_pointer(&page), FALSE);
}

static int add_workers(GString *page, const struct server *server, struct message *error)
{
    cleanup_list(text) names = dispatch_list_present(server);
    g_autoptr(cJSON) present = cJSON_CreateStringArray(names.items, (int)names.count);
    for (size_t i = 0; i < G_N_ELEMENTS(OF_PRESENT_WORKERS); i++) {
        cleanup_list(sample) samples = {0};
        if (OF_PRESENT_WORKERS[i].read(server->db, present, &samples, error) < 0)
            return -1;
        exposition_add_samples(page, OF_PRESENT_WORKERS[i].metric, samples);
    }
    return 0;
}

/* A `soc` of NULL stands for workers with every chip. */
static struct sample *count_startable_on(const struct server *server, enum backend_kind backend,
                                         const struct soc *soc)
{
    cleanup_record(offer) offer = offer_copy(&(struct offer){.backend = backend});
    for (size_t i = 0; i < SOC_COUNT; i++)
        if (!soc || soc == &SOCS[i])
            text_list_add(&offer->socs, SOCS[i].name);
    return sample_copy(&(struct sample){backend_kind_name(backend), soc ? soc->name : "any",
                                        (double)dispatch_count_startable(server, offer)});
}

static struct sample_list count_startable(const struct server *server)
{
    struct sample_list samples = {0};
    LIST_ADD(samples, count_startable_on(server, BACKEND_CPU, NULL));
    LIST_ADD(samples, count_startable_on(server, BACKEND_NPU, NULL));
    for (size_t i = 0; i < SOC_COUNT; i++)
        LIST_ADD(samples, count_startable_on(server, BACKEND_NPU, &SOCS[i]));
    return samples;
}

static struct sample_list count_responses(const struct server *server)
{
    struct sample_list samples = {0};
    for (size_t digit = 2; digit < G_N_ELEMENTS(server->response_counts); digit++) {
        g_autofree char *status = g_strdup_printf("%zuxx", digit);
        LIST_ADD(samples, sample_copy(&(struct sample){
                              status, .value = (double)server->response_counts[digit]}));
    }
    return samples;
}

char *metrics_report_live(const struct server *server, struct message *error)
{
    g_autoptr(GString) page = g_string_new(NULL);
    if (add_workers(page, server, error) < 0)
        return NULL;
    cleanup_list(sample) startable = count_startable(server);
    exposition_add_samples(page, STARTABLE, startable);
    exposition_add_histograms(page, WAITS, server->metrics->waits);
    exposition_add_histograms(page, STAGES, server->metrics->stages);
    cleanup_list(sample) responses = count_responses(server);
    exposition_add_samples(page, RESPONSES, responses);
    const struct config *config = server->config;
    exposition_add_value(page, ROOM,
                         disk_free_bytes(config->data) - config->min_free_mib * (1 << 20));
    return g_string_free(g_steal_pointer(&page), FALSE);
}

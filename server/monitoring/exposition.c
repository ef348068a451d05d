#include "server/monitoring/exposition.h"

#include <math.h>

static const double BOUNDS_S[] = {0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000, INFINITY};

struct histogram {
    double counts[G_N_ELEMENTS(BOUNDS_S)]; /* Of the durations up to each bound. */
    double sum_s;
};

struct histograms {
    const char *label;
    GHashTable *by_label_value;
};

static void add_heading(GString *page, struct metric metric)
{
    g_string_append_printf(page, "# HELP %s %s\n# TYPE %s %s\n", metric.name, metric.help,
                           metric.name, metric.type);
}

static void add_label(GString *labels, const char *name, const char *value)
{
    g_autoptr(GString) escaped = g_string_new(value);
    g_string_replace(escaped, "\\", "\\\\", 0);
    g_string_replace(escaped, "\"", "\\\"", 0);
    g_string_replace(escaped, "\n", "\\n", 0);
    g_string_append_printf(labels, "%s%s=\"%s\"", labels->len ? "," : "", name, escaped->str);
}

static void add_sample(GString *page, struct metric metric, const char *suffix,
                       const GString *labels, double value)
{
    g_string_append_printf(page, "%s%s{%s} %.15g\n", metric.name, suffix, labels->str, value);
}

void exposition_add_samples(GString *page, struct metric metric, struct sample_list samples)
{
    add_heading(page, metric);
    FOR_EACH (sample, samples) {
        g_autoptr(GString) labels = g_string_new(NULL);
        if (sample->label)
            add_label(labels, metric.label, sample->label);
        if (sample->second_label)
            add_label(labels, metric.second_label, sample->second_label);
        add_sample(page, metric, "", labels, sample->value);
    }
}

void exposition_add_value(GString *page, struct metric metric, double value)
{
    add_heading(page, metric);
    g_string_append_printf(page, "%s %.15g\n", metric.name, value);
}

struct histograms *histograms_new(const char *label)
{
    struct histograms *histograms = g_new(struct histograms, 1);
    *histograms =
        (struct histograms){label, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    return histograms;
}

void histograms_free(struct histograms *histograms)
{
    g_hash_table_unref(histograms->by_label_value);
    g_free(histograms);
}

void histograms_observe(struct histograms *histograms, const char *label_value, double seconds)
{
    struct histogram *histogram = g_hash_table_lookup(histograms->by_label_value, label_value);
    if (!histogram) {
        histogram = g_new0(struct histogram, 1);
        g_hash_table_insert(histograms->by_label_value, g_strdup(label_value), histogram);
    }
    histogram->sum_s += seconds;
    for (size_t i = 0; i < G_N_ELEMENTS(BOUNDS_S); i++)
        histogram->counts[i] += seconds <= BOUNDS_S[i];
}

static void add_histogram(GString *page, struct metric metric, const GString *labels,
                          const struct histogram *histogram)
{
    for (size_t i = 0; i < G_N_ELEMENTS(BOUNDS_S); i++) {
        g_autofree char *bound = g_strdup_printf("%g", BOUNDS_S[i]);
        g_autoptr(GString) bucket = g_string_new(labels->str);
        add_label(bucket, "le", isinf(BOUNDS_S[i]) ? "+Inf" : bound);
        add_sample(page, metric, "_bucket", bucket, histogram->counts[i]);
    }
    add_sample(page, metric, "_sum", labels, histogram->sum_s);
    add_sample(page, metric, "_count", labels, histogram->counts[G_N_ELEMENTS(BOUNDS_S) - 1]);
}

void exposition_add_histograms(GString *page, struct metric metric,
                               const struct histograms *histograms)
{
    add_heading(page, metric);
    GHashTableIter each;
    void *label_value, *histogram;
    g_hash_table_iter_init(&each, histograms->by_label_value);
    while (g_hash_table_iter_next(&each, &label_value, &histogram)) {
        g_autoptr(GString) labels = g_string_new(NULL);
        add_label(labels, histograms->label, label_value);
        add_histogram(page, metric, labels, histogram);
    }
}

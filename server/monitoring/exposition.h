/* Writes Prometheus's text format. */
#ifndef SERVER_MONITORING_EXPOSITION_H
#define SERVER_MONITORING_EXPOSITION_H

#include "server/store/figures.h"

struct metric {
    const char *name, *type, *help;
    const char *label, *second_label; /* Their names, where samples have them. */
};

void exposition_add_samples(GString *page, struct metric metric, struct sample_list samples);
void exposition_add_value(GString *page, struct metric metric, double value);

/* Durations, in one histogram for each value of a label. */
struct histograms;

struct histograms *histograms_new(const char *label);
void histograms_free(struct histograms *histograms);
void histograms_observe(struct histograms *histograms, const char *label_value, double seconds);
void exposition_add_histograms(GString *page, struct metric metric,
                               const struct histograms *histograms);

#endif

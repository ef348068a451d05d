/* Writes Prometheus's text format. */
#ifndef SERVER_MONITORING_EXPOSITION_H
#define SERVER_MONITORING_EXPOSITION_H

#include "common/json.h"

struct metric {
    const char *name, *type, *help;
};

/* Each row is one sample. Its member `value` is the value, and its other members are labels. */
void exposition_add_rows(GString *page, struct metric metric, const cJSON *rows);
void exposition_add_value(GString *page, struct metric metric, double value);

/* Durations, in one histogram for each value of a label. */
struct histograms;

struct histograms *histograms_new(const char *label);
void histograms_free(struct histograms *histograms);
void histograms_observe(struct histograms *histograms, const char *label_value, double seconds);
void exposition_add_histograms(GString *page, struct metric metric,
                               const struct histograms *histograms);

#endif

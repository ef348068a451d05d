/* npud's settings, from their defaults, an INI file and the command line, in that order. */
#ifndef SERVER_BASE_CONFIG_H
#define SERVER_BASE_CONFIG_H

#include "common/message.h"

enum command {
    COMMAND_SERVE,
    COMMAND_CHECK,
    COMMAND_BACKUP,
    COMMAND_RESTORE,
    COMMAND_OPENAPI,
};

struct config {
    enum command command;
    char *backup; /* The folder that backup writes and restore reads. */
    gboolean only_check;
    char *data;
    char *listen;
    double local_workers;
    double drain_s;
    double min_free_mib;
    char *tls_certificate; /* NULL serves plain HTTP. */
    char *tls_key;
    char *public_url;
    GPtrArray *trusted_proxies; /* Of GInetAddressMask. It may be NULL. */
    double max_connections;
    double max_requests_per_user;
    double idle_s;
    double session_hours;
    double default_time_limit_s;
    double max_time_limit_s;
    double max_unfinished_jobs;
    double max_running_jobs;
    double half_life_hours;
    double lease_s;
    double new_user_hours;
    double cpu_rate;
    double npu_rate;
    double user_mib;    /* 0 sets no limit. */
    double upload_days; /* 0 keeps them for ever. */
    double artifact_days;
    double workspace_job_days;
    double invalid_upload_days;
};

int config_load(struct config *config, int argc, char **argv, struct message *error);
/* Prints every setting on standard output. One that is not set has an empty value. */
void config_print(const struct config *config);
void config_clear(struct config *config);

#endif

/* The handlers of the REST API, by their files. server/routes.c gives them their addresses. */
#ifndef SERVER_API_API_H
#define SERVER_API_API_H

#include "server/http/request.h"

/* jobs.c */
request_handler api_submit_job, api_get_job, api_list_jobs, api_cancel_job, api_get_job_log;
/* Returns the record of the job in the path. Someone else's does not exist, but for staff. */
cJSON *api_find_job(struct request *request, struct message *error);

/* job_events.c */
request_handler api_get_job_events;

/* problems.c */
request_handler api_list_problems, api_get_problem;

/* users.c */
request_handler api_get_me, api_add_user;

/* leases.c */
request_handler api_take_lease, api_release_lease, api_get_lease_upload, api_renew_lease,
    api_report_progress, api_route_job, api_report_result;
/* Returns the lease in the path, unless it has ended. */
cJSON *api_find_lease(struct request *request, struct message *error);

/* artifacts.c */
request_handler api_put_lease_artifacts, api_get_job_artifacts;

/* system.c */
request_handler api_get_health, api_get_metrics;

/* description.c */
request_handler api_get_description;

#endif

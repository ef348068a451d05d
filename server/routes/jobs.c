#include "server/api/api.h"
#include "server/api/room.h"
#include "server/api/storage.h"
#include "server/api/submission.h"
#include "server/api/workspaces.h"
#include "server/routes/routes.h"

#define LEASE API "/worker/leases/{id}"

const struct route JOB_ROUTES[] = {
    {"GET", API "/jobs/{id}", USERS, .handle = api_get_job},
    {"GET", API "/jobs/{id}/events", USERS, .handle = api_get_job_events},
    {"GET", API "/jobs/{id}/log", USERS, .handle = api_get_job_log},
    {"GET", API "/jobs/{id}/artifacts", USERS, .handle = api_get_job_artifacts},
    {"POST", API "/jobs/{id}/cancel", USERS, .handle = api_cancel_job},
    {"POST", API "/jobs/cancel", USERS, .handle = api_cancel_jobs},
    {"POST", API "/jobs", USERS, api_submit_job, .body = BODY_UPLOAD, .admit = submission_admit,
     .take_room = room_take, .keeps_own_keys = true},
    {"GET", API "/jobs", USERS, .handle = api_list_jobs},
    {"GET", API "/storage", USERS, .handle = api_get_storage},
    {"POST", API "/storage/free", USERS, api_free_storage, .body = BODY_JSON},
    {"PUT", LEASE, WORKERS, api_take_lease, .body = BODY_JSON},
    {"DELETE", LEASE, WORKERS, .handle = api_release_lease},
    {"GET", LEASE "/upload", WORKERS, .handle = api_get_lease_upload},
    {"POST", LEASE "/heartbeat", WORKERS, api_renew_lease, .body = BODY_JSON},
    {"POST", LEASE "/progress", WORKERS, api_report_progress, .body = BODY_LARGE_JSON},
    {"POST", LEASE "/route", WORKERS, api_route_job, .body = BODY_LARGE_JSON},
    {"POST", LEASE "/device", WORKERS, .handle = api_take_device},
    {"PUT", LEASE "/artifacts", WORKERS, api_put_lease_artifacts, .body = BODY_UPLOAD,
     .admit = api_admit_lease_artifacts, .take_room = room_take},
    {"PUT", LEASE "/changes", WORKERS, api_put_lease_changes, .body = BODY_UPLOAD,
     .take_room = room_take},
    {"POST", LEASE "/result", WORKERS, api_report_result, .body = BODY_LARGE_JSON},
    {0},
};

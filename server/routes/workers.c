#include "server/api/jobs.h"
#include "server/api/room.h"
#include "server/api/workspaces.h"
#include "server/routes/routes.h"

#define LEASE API "/worker/leases/{id}"
#define ENDED REFUSAL(410, "The lease has ended.")

const struct route WORKER_ROUTES[] = {
    {"PUT", LEASE, WORKERS, api_take_lease, "workers", "takeLease",
     "Take a job under a random id of 32 characters or more", QUERY(wait_query), BODY(offer),
     .is_lenient = true,
     ANSWERS(ONE(200, leased_job, "The job's id, its user's id, and what the user asked for."),
             DONE("No job came."))},
    {"DELETE", LEASE, WORKERS, api_release_lease, "workers", "releaseLease", "Give the job back",
     ANSWERS(DONE("Done."), ENDED)},
    {"GET", LEASE "/upload", WORKERS, api_get_lease_upload, "workers", "getLeaseUpload",
     "Download the job's archive",
     ANSWERS(BYTES("application/octet-stream", "The archive."), ENDED)},
    {"POST", LEASE "/heartbeat", WORKERS, api_renew_lease, "workers", "renewLease",
     "Renew the lease, and wait for a cancel or the next beat", BODY(heartbeat), .is_lenient = true,
     ANSWERS(ONE(200, heartbeat_answer, "Whether to stop the job."), ENDED)},
    {"POST", LEASE "/progress", WORKERS, api_report_progress, "workers", "reportProgress",
     "Report stages and log", LARGE_BODY(progress_report), .is_lenient = true,
     ANSWERS(DONE("Done."), ENDED)},
    {"POST", LEASE "/route", WORKERS, api_route_job, "workers", "routeJob",
     "Report what the upload holds", LARGE_BODY(upload_facts), .is_lenient = true,
     ANSWERS(ONE(200, assignment, "The assignment."),
             DONE("The job does not go on here, and the lease has ended."), ENDED)},
    {"POST", LEASE "/device", WORKERS, api_take_device, "workers", "takeDevice",
     "Reserve card time before taking a device",
     ANSWERS(ONE(200, device_grant, "How long the job may hold it."),
             DONE("The job lacks card time, and the lease has ended."), ENDED)},
    {"PUT", LEASE "/artifacts", WORKERS, api_put_lease_artifacts, "workers", "putLeaseArtifacts",
     "Store what the job wrote, ahead of its result", .body = BODY_UPLOAD,
     .admit = api_admit_lease_artifacts, .take_room = room_take,
     ANSWERS(DONE("The archive is on disk."), ENDED)},
    {"PUT", LEASE "/changes", WORKERS, api_put_lease_changes, "workers", "putLeaseChanges",
     "Store what the job did to its workspace, ahead of its result",
     .details =
         "One line of JSON, a list of {path, kind, bytes, order}, and then the bytes of each in turn.",
     .body = BODY_UPLOAD, .take_room = room_take,
     ANSWERS(DONE("They are on disk. A result with `changes` merges them."), ENDED)},
    {"POST", LEASE "/result", WORKERS, api_report_result, "workers", "reportResult",
     "Finish the job with its verdict, message, score and lists", LARGE_BODY(job_result),
     .is_lenient = true, ANSWERS(DONE("Done."), ENDED)},
    {"GET", API "/admin/workers", ADMINS, api_list_workers, "workers", "listWorkers",
     "List every worker that the pool has had", ANSWERS(MANY(worker_report, "All workers."))},
    {"POST", API "/admin/workers/{id}/drain", ADMINS, api_drain_worker, "workers", "drainWorker",
     "Give the named worker no more jobs", ANSWERS(ONE(200, worker_report, "The worker."))},
    {"POST", API "/admin/workers/{id}/resume", ADMINS, api_resume_worker, "workers", "resumeWorker",
     "Give the named worker jobs again", ANSWERS(ONE(200, worker_report, "The worker."))},
    {"POST", API "/admin/workers/{id}/forget", ADMINS, api_forget_worker, "workers", "forgetWorker",
     "Forget a worker that is gone, and what it offered",
     ANSWERS(ONE(200, worker_report, "The worker."), REFUSAL(409, "It is still there."))},
    {0},
};

#include "server/api/api.h"
#include "server/routes/routes.h"

const struct route WORKER_ROUTES[] = {
    {"GET", API "/admin/workers", ADMINS, .handle = api_list_workers},
    {"POST", API "/admin/workers/{id}/drain", ADMINS, .handle = api_drain_worker},
    {"POST", API "/admin/workers/{id}/resume", ADMINS, .handle = api_resume_worker},
    {"POST", API "/admin/workers/{id}/forget", ADMINS, .handle = api_forget_worker},
    {0},
};

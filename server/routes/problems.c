#include "server/api/api.h"
#include "server/routes/routes.h"

const struct route PROBLEM_ROUTES[] = {
    {"GET", API "/problems", USERS, .handle = api_list_problems},
    {"GET", API "/problems/{id}", USERS, .handle = api_get_problem},
    {"GET", API "/problems/{id}/leaderboards", USERS, .handle = api_list_leaderboards},
    {"GET", API "/admin/problems/{id}", STAFF, .handle = api_get_whole_problem},
    {"PUT", API "/admin/problems/{id}", STAFF, api_push_problem, .body = BODY_LARGE_JSON},
    {"GET", API "/admin/problems/{id}/versions", STAFF, .handle = api_list_problem_versions},
    {"POST", API "/admin/jobs/{id}/replay", STAFF, .handle = api_replay_job},
    {0},
};

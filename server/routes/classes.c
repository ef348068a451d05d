#include "server/api/api.h"
#include "server/routes/routes.h"

const struct route CLASS_ROUTES[] = {
    {"GET", API "/admin/groups", STAFF, .handle = api_list_groups},
    {"POST", API "/admin/groups", STAFF, api_change_group, .body = BODY_JSON},
    {"GET", API "/admin/groups/{id}", STAFF, .handle = api_get_group},
    {"POST", API "/admin/roster", STAFF, api_import_roster, .body = BODY_BYTES},
    {"GET", API "/admin/statistics", STAFF, .handle = api_get_statistics},
    {"GET", API "/admin/problems/{id}/similarity", STAFF, .handle = api_list_similar_pairs},
    {"GET", API "/admin/jobs/{id}/similarity", STAFF, .handle = api_compare_jobs},
    {"GET", API "/me/results", USERS, .handle = api_list_results},
    {"GET", API "/problems/{id}/leaderboards", USERS, .handle = api_list_leaderboards},
    {0},
};

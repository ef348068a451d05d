#include "server/api/api.h"
#include "server/api/authoring.h"
#include "server/routes/routes.h"

const struct route PROBLEM_ROUTES[] = {
    {"GET", API "/problems", USERS, .handle = api_list_problems},
    {"GET", API "/problems/{id}", USERS, .handle = api_get_problem},
    {"GET", API "/admin/problems/{id}", STAFF, .handle = api_get_whole_problem},
    {"PUT", API "/admin/problems/{id}", STAFF, api_push_problem, .body = BODY_LARGE_JSON},
    {"GET", API "/admin/problems/{id}/versions", STAFF, .handle = api_list_problem_versions},
    {"GET", API "/admin/problems/{id}/changes", STAFF, .handle = api_preview_restoring},
    {"POST", API "/admin/problems/{id}/changes", STAFF, api_preview_files, .body = BODY_LARGE_JSON},
    {"POST", API "/admin/problems/{id}/restore", STAFF, api_restore_problem, .body = BODY_JSON},
    {"POST", API "/admin/problems/{id}/drafts", STAFF, api_add_draft, .body = BODY_LARGE_JSON},
    {"GET", API "/admin/drafts", STAFF, .handle = api_list_drafts},
    {"GET", API "/admin/drafts/{id}", STAFF, .handle = api_get_draft},
    {"DELETE", API "/admin/drafts/{id}", STAFF, .handle = api_discard_draft},
    {"POST", API "/admin/drafts/{id}/publish", STAFF, api_publish_draft, .body = BODY_JSON},
    {0},
};

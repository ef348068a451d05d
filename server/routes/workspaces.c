#include "server/api/workspaces.h"
#include "server/api/room.h"
#include "server/routes/routes.h"

const struct route WORKSPACE_ROUTES[] = {
    {"GET", API "/workspaces", USERS, .handle = api_list_workspaces},
    {"POST", API "/workspaces", USERS, api_add_workspace, .body = BODY_JSON},
    {"GET", API "/workspaces/{id}", USERS, .handle = api_get_workspace},
    {"PATCH", API "/workspaces/{id}", USERS, api_change_workspace, .body = BODY_JSON},
    {"DELETE", API "/workspaces/{id}", USERS, .handle = api_remove_workspace},
    {"GET", API "/workspaces/{id}/file", USERS, .handle = api_get_workspace_file},
    {"PUT", API "/workspaces/{id}/file", USERS, api_put_workspace_file, .body = BODY_FILE,
     .admit = api_admit_workspace_file, .take_room = room_take},
    {"DELETE", API "/workspaces/{id}/file", USERS, .handle = api_remove_workspace_file},
    {"POST", API "/workspaces/{id}/move", USERS, api_move_workspace_file, .body = BODY_JSON},
    {"GET", API "/workspaces/{id}/archive", USERS, .handle = api_get_workspace_archive},
    {"POST", API "/workspaces/{id}/archive", USERS, api_import_workspace, .body = BODY_UPLOAD,
     .admit = api_admit_import, .take_room = room_take, .keeps_own_keys = true},
    {"POST", API "/workspaces/import", USERS, api_import_workspace, .body = BODY_UPLOAD,
     .admit = api_admit_import, .take_room = room_take, .keeps_own_keys = true},
    {"POST", API "/workspaces/{id}/jobs", USERS, .handle = api_run_workspace_job,
     .keeps_own_keys = true},
    {0},
};

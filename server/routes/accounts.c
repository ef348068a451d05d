#include "server/api/api.h"
#include "server/routes/routes.h"

const struct route ACCOUNT_ROUTES[] = {
    {"GET", API "/me", USERS, .handle = api_get_me},
    {"POST", API "/admin/users", STAFF, api_add_user, .body = BODY_JSON},
    {"GET", API "/quota", USERS, .handle = api_get_quota},
    {"POST", API "/admin/grants", ADMINS, api_add_grant, .body = BODY_JSON},
    {"POST", API "/sign-in/password", ANYONE, api_sign_in_by_password, .body = BODY_JSON},
    {"POST", API "/sign-in/link", ANYONE, api_sign_in_by_link, .body = BODY_JSON},
    {"POST", API "/sign-in/invite", ANYONE, api_sign_in_by_invite, .body = BODY_JSON},
    {"POST", API "/sign-out", USERS, .handle = api_sign_out},
    {"PUT", API "/me/password", USERS, api_set_password, .body = BODY_JSON},
    {"GET", API "/tokens", USERS, .handle = api_list_tokens},
    {"POST", API "/tokens", USERS, api_make_token, .body = BODY_JSON},
    {"DELETE", API "/tokens/{id}", USERS, .handle = api_revoke_token},
    {"GET", API "/admin/users", STAFF, .handle = api_list_users},
    {"GET", API "/admin/users/{id}", STAFF, .handle = api_get_user},
    {"PATCH", API "/admin/users/{id}", STAFF, api_change_user, .body = BODY_JSON},
    {"POST", API "/admin/users/{id}/link", STAFF, api_make_link, .body = BODY_JSON},
    {"GET", API "/admin/users/{id}/tokens", ADMINS, .handle = api_list_tokens},
    {"POST", API "/admin/users/{id}/tokens", ADMINS, api_make_token, .body = BODY_JSON},
    {"GET", API "/admin/invites", STAFF, .handle = api_list_invites},
    {"POST", API "/admin/invites", STAFF, api_make_invite, .body = BODY_JSON},
    {"DELETE", API "/admin/invites/{id}", STAFF, .handle = api_revoke_invite},
    {0},
};

#include "server/routes.h"

#include "server/api/api.h"
#include "server/pages/pages.h"
#include "server/submission.h"

enum {
    ANYONE = 0,
    USERS = ROLE_LEARNER | ROLE_INSTRUCTOR | ROLE_ADMIN,
    STAFF = ROLE_INSTRUCTOR | ROLE_ADMIN,
};

#define API "/api/v1"
#define APP_PAGE(path) "GET", path, ANYONE, pages_show_app, .explain = pages_show_failure
#define LEASE API "/worker/leases/{id}"

const struct route ROUTES[] = {
    {"GET", API "/jobs/{id}", USERS, .handle = api_get_job},
    {"GET", API "/jobs/{id}/events", USERS, .handle = api_get_job_events},
    {"GET", API "/jobs/{id}/log", USERS, .handle = api_get_job_log},
    {"GET", API "/jobs/{id}/artifacts", USERS, .handle = api_get_job_artifacts},
    {"POST", API "/jobs/{id}/cancel", USERS, .handle = api_cancel_job},
    {"POST", API "/jobs", USERS, api_submit_job, BODY_UPLOAD, .admit = submission_admit},
    {"GET", API "/jobs", USERS, .handle = api_list_jobs},
    {"GET", API "/problems", USERS, .handle = api_list_problems},
    {"GET", API "/problems/{id}", USERS, .handle = api_get_problem},
    {"GET", API "/me/results", USERS, .handle = api_list_results},
    {"GET", API "/me", USERS, .handle = api_get_me},
    {"POST", API "/admin/users", STAFF, api_add_user, .body = BODY_JSON},

    {"GET", API "/quota", USERS, .handle = api_get_quota},
    {"POST", API "/admin/grants", ROLE_ADMIN, api_add_grant, .body = BODY_JSON},
    {"GET", API "/admin/groups", STAFF, .handle = api_list_groups},
    {"POST", API "/admin/groups", STAFF, api_change_group, .body = BODY_JSON},
    {"GET", API "/admin/groups/{id}", STAFF, .handle = api_get_group},
    {"GET", API "/admin/workers", ROLE_ADMIN, .handle = api_list_workers},
    {"POST", API "/admin/workers/{id}/drain", ROLE_ADMIN, .handle = api_drain_worker},
    {"POST", API "/admin/workers/{id}/resume", ROLE_ADMIN, .handle = api_resume_worker},
    {"POST", API "/admin/workers/{id}/forget", ROLE_ADMIN, .handle = api_forget_worker},

    {"GET", API "/problems/{id}/leaderboards", USERS, .handle = api_list_leaderboards},
    {"GET", API "/admin/problems/{id}", STAFF, .handle = api_get_whole_problem},
    {"PUT", API "/admin/problems/{id}", STAFF, api_push_problem, .body = BODY_LARGE_JSON},
    {"GET", API "/admin/problems/{id}/versions", STAFF, .handle = api_list_problem_versions},
    {"GET", API "/admin/problems/{id}/similarity", STAFF, .handle = api_list_similar_pairs},
    {"GET", API "/admin/jobs/{id}/similarity", STAFF, .handle = api_compare_jobs},
    {"POST", API "/admin/jobs/{id}/replay", STAFF, .handle = api_replay_job},

    {"PUT", LEASE, ROLE_WORKER, api_take_lease, .body = BODY_JSON},
    {"DELETE", LEASE, ROLE_WORKER, .handle = api_release_lease},
    {"GET", LEASE "/upload", ROLE_WORKER, .handle = api_get_lease_upload},
    {"POST", LEASE "/heartbeat", ROLE_WORKER, api_renew_lease, .body = BODY_JSON},
    {"POST", LEASE "/progress", ROLE_WORKER, api_report_progress, .body = BODY_LARGE_JSON},
    {"POST", LEASE "/route", ROLE_WORKER, api_route_job, .body = BODY_LARGE_JSON},
    {"POST", LEASE "/device", ROLE_WORKER, .handle = api_take_device},
    {"PUT", LEASE "/artifacts", ROLE_WORKER, api_put_lease_artifacts, .body = BODY_UPLOAD},
    {"POST", LEASE "/result", ROLE_WORKER, api_report_result, .body = BODY_LARGE_JSON},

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
    {"GET", API "/admin/users/{id}/tokens", ROLE_ADMIN, .handle = api_list_tokens},
    {"POST", API "/admin/users/{id}/tokens", ROLE_ADMIN, api_make_token, .body = BODY_JSON},
    {"GET", API "/admin/invites", STAFF, .handle = api_list_invites},
    {"POST", API "/admin/invites", STAFF, api_make_invite, .body = BODY_JSON},
    {"DELETE", API "/admin/invites/{id}", STAFF, .handle = api_revoke_invite},
    {"GET", API "/admin/audit", ROLE_ADMIN, .handle = api_list_audit},

    {"GET", API "/openapi.json", ANYONE, .handle = api_get_description},
    {"GET", "/healthz", ANYONE, .handle = api_get_health},
    {"GET", "/metrics", ANYONE, .handle = api_get_metrics},

    {"GET", "/plain", ANYONE, pages_show_form, .explain = pages_show_failure},
    {"POST", "/", USERS, pages_submit_form, BODY_FORM, .explain = pages_show_failure},
    {"GET", "/results/{id}", ANYONE, pages_show_result, .explain = pages_show_failure},
    {"GET", "/plain.css", ANYONE, .handle = pages_get_style},
    {"GET", "/icon.svg", ANYONE, .handle = pages_get_icon},

    {"GET", "/assets/{id}", ANYONE, .handle = pages_get_asset},
    {APP_PAGE("/")},
    {APP_PAGE("/sign-in")},
    {APP_PAGE("/join")},
    {APP_PAGE("/account")},
    {APP_PAGE("/submit")},
    {APP_PAGE("/problems/*")},
    {APP_PAGE("/jobs/*")},
    {APP_PAGE("/exams/*")},
    {APP_PAGE("/workspaces/*")},
    {APP_PAGE("/admin/*")},
    {0},
};

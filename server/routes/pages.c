#include "server/pages/pages.h"
#include "server/api/room.h"
#include "server/routes/routes.h"

#define APP_PAGE(path) "GET", path, ANYONE, pages_show_app, .explain = pages_show_failure

const struct route PAGE_ROUTES[] = {
    {"GET", "/plain", ANYONE, pages_show_form, .explain = pages_show_failure},
    {"POST", "/", USERS, pages_submit_form, .body = BODY_FORM, .explain = pages_show_failure,
     .keeps_own_keys = true, .take_room = room_take},
    {"GET", "/results/{id}", ANYONE, pages_show_result, .explain = pages_show_failure},
    {"GET", "/certificates/{id}", ANYONE, pages_show_certificate, .explain = pages_show_failure},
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

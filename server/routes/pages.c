#include "server/pages/pages.h"
#include "server/access/authorize.h"
#include "server/api/room.h"
#include "server/api/submission.h"
#include "server/routes/routes.h"

#define APP_PAGE(path) "GET", path, ANYONE, pages_show_app, .explain = pages_show_failure

/* The form's token is a field, which is known only once the file behind it begins. */
static int take_room_for_form(struct request *request, int64_t bytes, struct message *error)
{
    if (!request->user.id &&
        authorize_token(request, request_form_field(request, "token"), error) < 0)
        return -1;
    return room_take(request, bytes, error);
}

const struct route PAGE_ROUTES[] = {
    {"GET", "/plain", ANYONE, pages_show_form, .explain = pages_show_failure},
    {"POST", "/", USERS, pages_submit_form, QUERY(job_options), .body = BODY_FORM,
     .explain = pages_show_failure, .keeps_own_keys = true, .take_room = take_room_for_form},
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

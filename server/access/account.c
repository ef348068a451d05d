#include "server/access/account.h"

#include <math.h>
#include <string.h>

#include "server/api/fields.h"
#include "server/http/peer.h"
#include "server/store/ledger.h"
#include "server/store/tokens.h"

static const double MICROSECONDS_PER_HOUR = 3600e6;

char *account_normalize_name(const char *typed)
{
    g_autofree char *valid = g_utf8_make_valid(typed, -1);
    return g_strstrip(g_utf8_normalize(valid, -1, G_NORMALIZE_NFKC));
}

/* A name must be able to stand as one segment of a path. */
int account_check_name(const char *name, struct message *error)
{
    if (strspn(name, ".") < strlen(name) && !strchr(name, '/') &&
        g_utf8_strlen(name, -1) <= FIELDS_LONGEST_LINE)
        return 0;
    return FAIL(error, "A user name has 1 to %d characters, no slash, and more than dots.",
                "用户名须有 1 到 %d 个字符，不能含斜杠，也不能全是句点。", FIELDS_LONGEST_LINE);
}

char *account_read_name(struct request *request, struct message *error)
{
    g_autofree char *typed = NULL;
    if (fields_line(request, "name", &typed, error) < 0)
        return NULL;
    g_autofree char *name = account_normalize_name(typed ?: "");
    if (account_check_name(name, error) == 0)
        return g_steal_pointer(&name);
    request_refuse(request, MHD_HTTP_BAD_REQUEST);
    return NULL;
}

int account_find_number_holder(struct db *db, const char *number, const cJSON *user, cJSON **holder,
                               struct message *error)
{
    *holder = NULL;
    /* Users of an old data folder may share a number, and can still have their names corrected. */
    g_autofree char *own = account_normalize_name(json_string(user, "student_number", ""));
    if (!number || g_ascii_strcasecmp(number, own) == 0)
        return 0;
    int64_t id = users_find_by_number(db, number, error);
    if (id > 0)
        *holder = users_describe(db, id, error);
    return id == 0 || *holder ? 0 : -1;
}

char *account_name_person(const cJSON *user)
{
    const char *name = json_string(user, "name", "");
    const char *display_name = json_string(user, "display_name", name);
    return g_str_equal(name, display_name) ? g_strdup(name)
                                           : g_strdup_printf("%s (%s)", display_name, name);
}

int account_read_number(struct request *request, const cJSON *user, char **number,
                        struct message *error)
{
    g_autofree char *typed = NULL;
    if (fields_line(request, "student_number", &typed, error) < 0)
        return -1;
    *number = typed ? account_normalize_name(typed) : NULL;
    g_autoptr(cJSON) holder = NULL;
    if (account_find_number_holder(request->server->db, *number, user, &holder, error) < 0)
        return -1;
    if (!holder)
        return 0;
    /* Whoever has an invite's code may ask, and must not learn other people's names. */
    if (request->user.role != ROLE_INSTRUCTOR && request->user.role != ROLE_ADMIN)
        return REFUSE(request, MHD_HTTP_CONFLICT, error,
                      "The student number %s already has an account. If it is yours, sign in or "
                      "ask an instructor for a sign-in link.",
                      "学号 %s 已有账号。如果是你本人的，请直接登录，或向教师索取登录链接。",
                      *number);
    g_autofree char *person = account_name_person(holder);
    return REFUSE(request, MHD_HTTP_CONFLICT, error, "The student number %s belongs to %s.",
                  "学号 %s 已属于 %s。", *number, person);
}

int account_read_new(struct request *request, NewAccount *account, struct message *error)
{
    account->name = account_read_name(request, error);
    if (!account->name || fields_line(request, "display_name", &account->display_name, error) < 0)
        return -1;
    int64_t existing = users_find(request->server->db, account->name, error);
    if (existing > 0)
        return REFUSE(request, MHD_HTTP_CONFLICT, error, "There is already a user named \"%s\".",
                      "用户“%s”已存在。", account->name);
    return existing < 0 ? -1 : account_read_number(request, NULL, &account->student_number, error);
}

void account_clear(NewAccount *account)
{
    g_free(account->name);
    g_free(account->display_name);
    g_free(account->student_number);
}

int64_t account_create(struct db *db, const NewAccount *account, enum role role, double card_hours,
                       struct message *error)
{
    int64_t id = users_add(db, account->name, role, isinf(card_hours), error);
    struct user_details details = {account->display_name, account->student_number};
    if (id < 0 || users_set_details(db, id, details, error) < 0)
        return -1;
    if (!isinf(card_hours) &&
        ledger_grant(db, id, llround(card_hours * MICROSECONDS_PER_HOUR), "new user", error) < 0)
        return -1;
    return id;
}

int account_add_link(struct request *request, int64_t user_id, double hours, cJSON *link,
                     struct message *error)
{
    struct db *db = request->server->db;
    if (tokens_revoke_all(db, user_id, TOKEN_LINK, 0, error) < 0)
        return -1;
    g_autoptr(cJSON) token =
        tokens_issue(db, user_id, (struct token_terms){.kind = TOKEN_LINK, .hours = hours}, error);
    if (!token)
        return -1;
    /* Browsers send a fragment to no server, so the key stays out of proxies' logs. */
    g_autofree char *path = g_strconcat("/sign-in#", json_string(token, "token", ""), NULL);
    g_autofree char *url = peer_public_url(request, path);
    json_set_text(link, "url", url);
    json_set_text(link, "expires_at", json_string(token, "expires_at", NULL));
    return 0;
}

int account_check_authority(struct request *request, enum role role, struct message *error)
{
    if (request->user.role == ROLE_ADMIN || role == ROLE_LEARNER)
        return 0;
    return REFUSE(request, MHD_HTTP_FORBIDDEN, error,
                  "An instructor manages learners only. Ask an administrator.",
                  "教师只能管理学员。请联系管理员。");
}

cJSON *account_find_managed(struct request *request, struct message *error)
{
    struct db *db = request->server->db;
    g_autofree char *name = account_normalize_name(request->id);
    int64_t id = users_find(db, name, error);
    g_autoptr(cJSON) record = NULL;
    if (id < 0 || users_read(db, id, &record, error) < 0)
        return NULL;
    if (!record) {
        REFUSE(request, MHD_HTTP_NOT_FOUND, error, "There is no user named \"%s\".",
               "用户“%s”不存在。", name);
        return NULL;
    }
    if (account_check_authority(request, role_find(json_string(record, "role", "")), error) < 0)
        return NULL;
    return g_steal_pointer(&record);
}

#include <math.h>
#include <string.h>

#include "server/api/api.h"
#include "server/http/body.h"
#include "server/http/respond.h"
#include "server/store/ledger.h"

enum {
    MAX_NAME_LENGTH = 64,
};

static const double MICROSECONDS_PER_HOUR = 3600e6;

int api_get_me(struct request *request, struct message *error)
{
    g_autoptr(cJSON) user = users_describe(request->server->db, request->user.id, error);
    return user ? respond_json(request, MHD_HTTP_OK, user) : -1;
}

static int check_name(struct request *request, const char *name, struct message *error)
{
    bool printable = g_utf8_validate(name, -1, NULL);
    for (const char *next = name; printable && *next; next = g_utf8_next_char(next))
        printable = g_unichar_isprint(g_utf8_get_char(next));
    if (!printable || !*name || g_utf8_strlen(name, -1) > MAX_NAME_LENGTH)
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error,
                      "\"name\" must be a text of 1 to %d printable characters.",
                      "“name”必须是 1 到 %d 个可打印字符。", MAX_NAME_LENGTH);
    int64_t existing = users_find(request->server->db, name, error);
    if (existing > 0)
        return REFUSE(request, MHD_HTTP_CONFLICT, error, "There is already a user named \"%s\".",
                      "用户“%s”已存在。", name);
    return (int)existing;
}

/* Gives infinity for "unlimited". */
static int read_card_hours(struct request *request, double *hours, struct message *error)
{
    const cJSON *value = json_member(body_json(request), "card_hours");
    if (!value || cJSON_IsNull(value))
        *hours = request->server->config->new_user_hours;
    else if (g_strcmp0(cJSON_GetStringValue(value), "unlimited") == 0)
        *hours = INFINITY;
    else if (cJSON_IsNumber(value) && value->valuedouble >= 0 &&
             value->valuedouble <= LEDGER_MAX_GRANT_HOURS)
        *hours = value->valuedouble;
    else
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error,
                      "\"card_hours\" must be a number from 0 to %d, or \"unlimited\".",
                      "“card_hours”必须是 0 到 %d 之间的数，或“unlimited”。",
                      LEDGER_MAX_GRANT_HOURS);
    return 0;
}

/* Returns the user's description with their token, which is never shown again. */
static cJSON *add_learner(struct db *db, const char *name, double hours, struct message *error)
{
    g_autoptr(db_transaction) transaction = db_begin(db, error);
    int64_t id = transaction ? users_add(db, name, ROLE_LEARNER, isinf(hours), error) : -1;
    if (id < 0 || (!isinf(hours) && ledger_grant(db, id, llround(hours * MICROSECONDS_PER_HOUR),
                                                 "new user", error) < 0))
        return NULL;
    g_autofree char *token = users_issue_token(db, id, error);
    g_autoptr(cJSON) user = token ? users_describe(db, id, error) : NULL;
    if (!user || db_commit(transaction, error) < 0)
        return NULL;
    json_set_text(user, "token", token);
    return g_steal_pointer(&user);
}

int api_add_user(struct request *request, struct message *error)
{
    g_autofree char *name = g_strstrip(g_strdup(json_string(body_json(request), "name", "")));
    double hours = 0;
    if (check_name(request, name, error) < 0 || read_card_hours(request, &hours, error) < 0)
        return -1;
    g_autoptr(cJSON) user = add_learner(request->server->db, name, hours, error);
    return user ? respond_json(request, MHD_HTTP_CREATED, user) : -1;
}

#include "server/store/invites.h"

#include "server/api/api.h"
#include "server/api/fields.h"
#include "server/http/offload.h"
#include "server/http/peer.h"
#include "server/http/respond.h"
#include "server/store/groups.h"

enum {
    DEFAULT_HOURS = 7 * 24,
    DEFAULT_USES = 100,
    MOST_USES = 100000,
};

static void add_url(const struct request *request, cJSON *invite)
{
    g_autofree char *path = g_strconcat("/join#", json_string(invite, "code", ""), NULL);
    g_autofree char *url = peer_public_url(request, path);
    json_set_text(invite, "url", url);
}

int api_make_invite(struct request *request, struct message *error)
{
    g_autofree char *group = NULL;
    double hours = DEFAULT_HOURS, uses = DEFAULT_USES;
    if (FIELDS_ALLOW(request, error, "group", "hours", "max_uses") < 0 ||
        fields_line(request, "group", &group, error) < 0 ||
        fields_number(request, "hours", LIFETIME_HOURS, &hours, error) < 0 ||
        fields_number(request, "max_uses", (struct number_range){1, MOST_USES, true}, &uses,
                      error) < 0)
        return -1;

    struct db *db = request->server->db;
    g_autoptr(db_transaction) transaction = db_begin(db, error);
    if (!transaction)
        return -1;
    int64_t group_id = group && *group ? groups_provide(db, group, error) : 0;
    struct invite_terms terms = {request->user.id, group_id, (int64_t)uses, hours};
    g_autoptr(cJSON) invite = group_id < 0 ? NULL : invites_add(db, terms, error);
    if (!invite || db_commit(transaction, error) < 0)
        return -1;
    add_url(request, invite);
    return respond_json(request, MHD_HTTP_CREATED, invite);
}

static int send_invites(struct request *request, struct message *error)
{
    g_autoptr(cJSON) invites = invites_list(request->server->db, error);
    if (!invites)
        return -1;
    cJSON *invite;
    cJSON_ArrayForEach (invite, invites)
        add_url(request, invite);
    return respond_items(request, invites, NULL);
}

int api_list_invites(struct request *request, struct message *error)
{
    return offload(request, send_invites, error);
}

int api_revoke_invite(struct request *request, struct message *error)
{
    int count = invites_remove(request->server->db, request->id, error);
    if (count == 0)
        return REFUSE(request, MHD_HTTP_NOT_FOUND, error, "There is no such invite.",
                      "没有这个邀请码。");
    return count < 0 ? -1 : respond_empty(request, MHD_HTTP_NO_CONTENT);
}

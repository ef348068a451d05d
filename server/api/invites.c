#include "server/store/invites.h"

#include "server/api/api.h"
#include "server/http/offload.h"
#include "server/http/page.h"
#include "server/http/peer.h"
#include "server/http/respond.h"
#include "server/store/groups.h"

static void add_url(const struct request *request, struct invite *invite)
{
    g_autofree char *path = g_strconcat("/join#", invite->code, NULL);
    g_autofree char *url = peer_public_url(request, path);
    text_set(&invite->url, url);
}

int api_make_invite(struct request *request, struct message *error)
{
    const struct invite_request *body = request_body(request, invite_request);
    struct db *db = request->server->db;
    g_autoptr(db_transaction) transaction = db_begin(db, error);
    if (!transaction)
        return -1;
    int64_t group_id = body->group && *body->group ? groups_provide(db, body->group, error) : 0;
    struct invite_terms terms = {request->user.id, group_id, body->max_uses, body->hours};
    cleanup_record(invite) invite = group_id < 0 ? NULL : invites_add(db, terms, error);
    if (!invite || db_commit(transaction, error) < 0)
        return -1;
    add_url(request, invite);
    return respond_record(request, MHD_HTTP_CREATED, invite, invite);
}

static int send_invites(struct request *request, struct message *error)
{
    cleanup_list(invite) invites = {0};
    if (invites_list(request->server->db, &invites, error) < 0)
        return -1;
    FOR_EACH (invite, invites)
        add_url(request, invite);
    return respond_list(request, invite, invites);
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

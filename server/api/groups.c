#include "server/api/groups.h"

#include "server/api/api.h"
#include "server/http/body.h"
#include "server/http/offload.h"
#include "server/http/page.h"
#include "server/http/respond.h"
#include "server/store/groups.h"

int64_t api_find_user_id(struct request *request, const char *name, struct message *error)
{
    int64_t id = users_find(request->server->db, name, error);
    if (id == 0)
        return REFUSE(request, MHD_HTTP_NOT_FOUND, error, "There is no user named \"%s\".",
                      "没有名为“%s”的用户。", name);
    return id;
}

int64_t api_find_group_id(struct request *request, const char *group, struct message *error)
{
    int64_t id = groups_find(request->server->db, group, error);
    if (id == 0)
        return REFUSE(request, MHD_HTTP_NOT_FOUND, error, "There is no group named \"%s\".",
                      "没有名为“%s”的分组。", group);
    return id;
}

int api_find_members(struct request *request, const char *group, struct group_member_list *members,
                     struct message *error)
{
    int64_t id = api_find_group_id(request, group, error);
    return id < 0 ? -1 : groups_members(request->server->db, id, members, error);
}

int api_list_groups(struct request *request, struct message *error)
{
    cleanup_list(group_summary) groups = {0};
    if (groups_list(request->server->db, &groups, error) < 0)
        return -1;
    return respond_list(request, group_summary, groups);
}

static char *name_of_group(const struct request *request)
{
    return g_strdup(request->id) ?: g_strstrip(g_strdup(request_body(request, group_change)->name));
}

static int send_group(struct request *request, struct message *error)
{
    cleanup_record(user_group) group = user_group_new();
    group->name = name_of_group(request);
    if (api_find_members(request, group->name, &group->people, error) < 0 ||
        groups_list_exams(request->server->db, group->name, &group->exams, error) < 0)
        return -1;
    FOR_EACH (person, group->people)
        text_list_add(&group->members, person->name);
    return respond_record(request, MHD_HTTP_OK, user_group, group);
}

int api_get_group(struct request *request, struct message *error)
{
    return offload(request, send_group, error);
}

static int set_members(struct request *request, int64_t group_id, struct text_list names,
                       bool are_members, struct message *error)
{
    FOR_EACH (name, names) {
        int64_t user_id = api_find_user_id(request, name, error);
        if (user_id < 0 ||
            groups_set_member(request->server->db, group_id, user_id, are_members, error) < 0)
            return -1;
    }
    return 0;
}

static int change_group(struct request *request, struct message *error)
{
    struct db *db = request->server->db;
    const struct group_change *change = request_body(request, group_change);
    g_autofree char *name = name_of_group(request);
    if (groups_check_name(name, error) < 0)
        return request_refuse(request, MHD_HTTP_BAD_REQUEST);
    g_autoptr(db_transaction) transaction = db_begin(db, error);
    if (!transaction)
        return -1;
    bool adds = cJSON_IsArray(json_member(body_json(request), "add"));
    int64_t id = adds ? groups_provide(db, name, error) : groups_find(db, name, error);
    if (id < 0 || set_members(request, id, change->add, true, error) < 0 ||
        set_members(request, id, change->remove, false, error) < 0)
        return -1;
    return db_commit(transaction, error);
}

int api_change_group(struct request *request, struct message *error)
{
    if (!request->offloaded && change_group(request, error) < 0)
        return -1;
    return offload(request, send_group, error);
}

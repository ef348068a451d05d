#include "server/store/groups.h"
#include "server/api/api.h"
#include "server/api/fields.h"
#include "server/http/body.h"
#include "server/http/respond.h"

int64_t api_find_user_id(struct request *request, const char *name, struct message *error)
{
    int64_t id = users_find(request->server->db, name, error);
    if (id == 0)
        return REFUSE(request, MHD_HTTP_NOT_FOUND, error, "There is no user named \"%s\".",
                      "没有名为“%s”的用户。", name);
    return id;
}

cJSON *api_find_members(struct request *request, const char *group, struct message *error)
{
    int64_t id = groups_find(request->server->db, group, error);
    if (id == 0)
        REFUSE(request, MHD_HTTP_NOT_FOUND, error,
               "There is no group named \"%s\". `npuctl admin groups` lists them.",
               "没有名为“%s”的用户组。`npuctl admin groups` 可列出全部。", group);
    return id > 0 ? groups_members(request->server->db, id, error) : NULL;
}

int api_list_groups(struct request *request, struct message *error)
{
    g_autoptr(cJSON) groups = groups_list(request->server->db, error);
    return groups ? respond_items(request, groups, NULL) : -1;
}

static int respond_group(struct request *request, const char *name, struct message *error)
{
    g_autoptr(cJSON) members = api_find_members(request, name, error);
    if (!members)
        return -1;
    g_autoptr(cJSON) group = cJSON_CreateObject();
    json_set_text(group, "name", name);
    cJSON *names = cJSON_AddArrayToObject(group, "members");
    const cJSON *member;
    cJSON_ArrayForEach (member, members)
        cJSON_AddItemToArray(names, json_text(json_string(member, "name", "")));
    return respond_json(request, MHD_HTTP_OK, group);
}

int api_get_group(struct request *request, struct message *error)
{
    return respond_group(request, request->id, error);
}

/* `key` is the body's list of names. */
static int set_members(struct request *request, int64_t group_id, const char *key, bool are_members,
                       struct message *error)
{
    const cJSON *names = json_member(body_json(request), key);
    bool is_list = !names || cJSON_IsArray(names);
    const cJSON *name;
    cJSON_ArrayForEach (name, names)
        is_list = is_list && cJSON_IsString(name);
    if (!is_list)
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error,
                      "\"%s\" must be a list of users' names.", "“%s”必须是用户名的列表。", key);
    cJSON_ArrayForEach (name, names) {
        int64_t user_id = api_find_user_id(request, name->valuestring, error);
        if (user_id < 0 ||
            groups_set_member(request->server->db, group_id, user_id, are_members, error) < 0)
            return -1;
    }
    return 0;
}

int api_change_group(struct request *request, struct message *error)
{
    struct db *db = request->server->db;
    if (FIELDS_ALLOW(request, error, "name", "add", "remove") < 0)
        return -1;
    g_autofree char *name = g_strstrip(g_strdup(json_string(body_json(request), "name", "")));
    if (groups_check_name(name, error) < 0)
        return request_refuse(request, MHD_HTTP_BAD_REQUEST);
    g_autoptr(db_transaction) transaction = db_begin(db, error);
    if (!transaction)
        return -1;
    int64_t id = json_member(body_json(request), "add") ? groups_provide(db, name, error)
                                                        : groups_find(db, name, error);
    if (id < 0 || set_members(request, id, "add", true, error) < 0 ||
        set_members(request, id, "remove", false, error) < 0 || db_commit(transaction, error) < 0)
        return -1;
    return respond_group(request, name, error);
}

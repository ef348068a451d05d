#include "server/api/groups.h"

#include "server/api/api.h"
#include "server/api/fields.h"
#include "server/http/body.h"
#include "server/http/offload.h"
#include "server/http/respond.h"
#include "server/store/exams.h"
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

cJSON *api_find_members(struct request *request, const char *group, struct message *error)
{
    int64_t id = api_find_group_id(request, group, error);
    return id < 0 ? NULL : groups_members(request->server->db, id, error);
}

int api_list_groups(struct request *request, struct message *error)
{
    g_autoptr(cJSON) groups = groups_list(request->server->db, error);
    return groups ? respond_items(request, groups, NULL) : -1;
}

static char *name_of_group(const struct request *request)
{
    return request->id ? g_strdup(request->id)
                       : g_strstrip(g_strdup(json_string(body_json(request), "name", "")));
}

static int send_group(struct request *request, struct message *error)
{
    g_autofree char *name = name_of_group(request);
    g_autoptr(cJSON) people = api_find_members(request, name, error);
    cJSON *exams = people ? exams_list_of_group(request->server->db, name, error) : NULL;
    if (!exams)
        return -1;
    g_autoptr(cJSON) group = cJSON_CreateObject();
    json_set_text(group, "name", name);
    cJSON *names = cJSON_AddArrayToObject(group, "members");
    cJSON *person;
    cJSON_ArrayForEach (person, people) {
        cJSON_DeleteItemFromObjectCaseSensitive(person, "id");
        cJSON_AddItemToArray(names, json_text(json_string(person, "name", "")));
    }
    json_set(group, "people", g_steal_pointer(&people));
    json_set(group, "exams", exams);
    return respond_json(request, MHD_HTTP_OK, group);
}

int api_get_group(struct request *request, struct message *error)
{
    return offload(request, send_group, error);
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

static int change_group(struct request *request, struct message *error)
{
    struct db *db = request->server->db;
    if (FIELDS_ALLOW(request, error, "name", "add", "remove") < 0)
        return -1;
    g_autofree char *name = name_of_group(request);
    if (groups_check_name(name, error) < 0)
        return request_refuse(request, MHD_HTTP_BAD_REQUEST);
    g_autoptr(db_transaction) transaction = db_begin(db, error);
    if (!transaction)
        return -1;
    int64_t id = json_member(body_json(request), "add") ? groups_provide(db, name, error)
                                                        : groups_find(db, name, error);
    if (id < 0 || set_members(request, id, "add", true, error) < 0 ||
        set_members(request, id, "remove", false, error) < 0)
        return -1;
    return db_commit(transaction, error);
}

int api_change_group(struct request *request, struct message *error)
{
    if (!request->offloaded && change_group(request, error) < 0)
        return -1;
    return offload(request, send_group, error);
}

#include "client/command_line/invocation.h"
#include "client/pool/api.h"
#include "client/terminal/table.h"

static void print_groups(const cJSON *page)
{
    static const struct phrase HEADINGS[] = {{"Group", "用户组"}, {"Members", "人数"}};
    g_autoptr(Table) table = table_new_with_headings(HEADINGS, G_N_ELEMENTS(HEADINGS));
    const cJSON *group;
    cJSON_ArrayForEach (group, json_member(page, "items")) {
        table_add(table, "%s", json_string(group, "name", ""));
        table_add(table, "%.0f", json_number(group, "member_count", 0));
    }
    table_print(table, stdout, "");
}

static void print_members(const cJSON *group)
{
    const cJSON *name;
    cJSON_ArrayForEach (name, json_member(group, "members"))
        if (cJSON_IsString(name))
            terminal_print(stdout, "%s\n", name->valuestring);
}

static void print_size(const cJSON *group)
{
    terminal_print(stdout, LOCALIZED("Members of %s: %d\n", "用户组 %s 现有 %d 人\n"),
                   json_string(group, "name", ""),
                   cJSON_GetArraySize(json_member(group, "members")));
}

static int list(const struct invocation *invocation, struct message *error)
{
    const char *name = invocation->arguments[0];
    g_autofree char *path = name ? api_path("/admin/groups", name, "") : g_strdup("/admin/groups");
    g_autoptr(Api) api = api_open(error);
    g_autoptr(cJSON) answer = api ? api_get(api, path, error) : NULL;
    if (!answer)
        return -1;
    invocation_print(invocation, answer, name ? print_members : print_groups);
    return STATUS_SUCCESS;
}

static int change(const struct invocation *invocation, const char *key, struct message *error)
{
    g_autoptr(cJSON) body = cJSON_CreateObject();
    json_set_text(body, "name", invocation->arguments[0]);
    cJSON *names = cJSON_AddArrayToObject(body, key);
    for (char **name = invocation->arguments + 1; *name; name++)
        cJSON_AddItemToArray(names, json_text(*name));
    struct http_request request = {.path = "/admin/groups", .json = body};
    g_autoptr(Api) api = api_open(error);
    g_autoptr(cJSON) group = api ? api_repeat(api, &request, error) : NULL;
    if (!group)
        return -1;
    invocation_print(invocation, group, print_size);
    return STATUS_SUCCESS;
}

static int add_members(const struct invocation *invocation, struct message *error)
{
    return change(invocation, "add", error);
}

static int remove_members(const struct invocation *invocation, struct message *error)
{
    return change(invocation, "remove", error);
}

const struct command ADMIN_GROUPS_COMMAND = {
    .name = "admin groups",
    .arguments = "[GROUP]",
    .summary = {"List the groups, or one group's members", "列出用户组，或某个组的成员"},
    .run = list,
};

const struct command ADMIN_GROUP_ADD_COMMAND = {
    .name = "admin group add",
    .arguments = "GROUP USER...",
    .summary = {"Put users in a group, which is made if need be",
                "把用户加入用户组，组不存在时创建"},
    .run = add_members,
};

const struct command ADMIN_GROUP_REMOVE_COMMAND = {
    .name = "admin group remove",
    .arguments = "GROUP USER...",
    .summary = {"Take users out of a group", "把用户移出用户组"},
    .run = remove_members,
};

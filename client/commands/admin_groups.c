#include "client/pool/exchange.h"
#include "common/protocol/exams/group.h"

static const char COLLECTION[] = "/admin/groups";

static void print_members(const struct user_group *group)
{
    FOR_EACH (name, group->members)
        terminal_print(stdout, "%s\n", name);
}

static int list(const struct invocation *invocation, struct message *error)
{
    static const struct record_column COLUMNS[] = {
        COLUMN(group_summary, name, "Group", "用户组"),
        COLUMN(group_summary, member_count, "Members", "人数"),
        {0},
    };
    if (!invocation->arguments[0])
        return exchange_tabulate(invocation, group_summary, COLLECTION, COLUMNS, error);
    g_autofree char *path = api_path(COLLECTION, invocation->arguments[0], "");
    return exchange_tell(invocation, user_group, "GET", path, NULL, print_members, error);
}

static void print_size(const struct user_group *group)
{
    terminal_print(stdout, LOCALIZED("Members of %s: %zu\n", "用户组 %s 现有 %zu 人\n"),
                   group->name, group->members.count);
}

static int change_members(const struct invocation *invocation, bool adds, struct message *error)
{
    struct group_change change = {.name = invocation->arguments[0]};
    char **users = invocation->arguments + 1;
    *(adds ? &change.add : &change.remove) =
        (struct text_list){(const char **)users, g_strv_length(users)};
    return exchange_tell(invocation, user_group, "POST", COLLECTION, group_change_to_json(&change),
                         print_size, error);
}

static int add_members(const struct invocation *invocation, struct message *error)
{
    return change_members(invocation, true, error);
}

static int remove_members(const struct invocation *invocation, struct message *error)
{
    return change_members(invocation, false, error);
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

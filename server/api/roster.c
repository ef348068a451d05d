/* Makes learners of a roster's rows. All rows are examined before any is imported. */
#include <string.h>

#include "server/access/account.h"
#include "server/api/api.h"
#include "server/api/fields.h"
#include "server/exams/roster_file.h"
#include "server/http/body.h"
#include "server/http/respond.h"
#include "server/store/groups.h"

static const char *const DETAILS[] = {"display_name", "student_number"};

struct import {
    bool dry_run;
    bool new_links;
    double link_hours;
    const char *group;
};

static int read_options(struct request *request, struct import *import, struct message *error)
{
    *import = (struct import){.link_hours = ACCOUNT_LINK_HOURS,
                              .group = request_parameter(request, "group")};
    if (import->group && groups_check_name(import->group, error) < 0)
        return request_refuse(request, MHD_HTTP_BAD_REQUEST);
    if (request_flag(request, "dry_run", &import->dry_run, error) < 0 ||
        request_flag(request, "new_links", &import->new_links, error) < 0)
        return -1;
    return request_number(request, "hours", LIFETIME_HOURS, &import->link_hours, error);
}

/* The user's name is the first that the file has of a user name, a student number and a name. */
static cJSON *draft_entry(const cJSON *row, bool has_numbers)
{
    const char *number = json_string(row, "student_number", NULL);
    const char *display_name = json_string(row, "display_name", NULL);
    const char *typed_name = json_string(row, "user", has_numbers ? number : display_name);
    g_autofree char *name = typed_name ? account_normalize_name(typed_name) : NULL;
    g_autofree char *plain_number = number ? account_normalize_name(number) : NULL;
    cJSON *entry = cJSON_CreateObject();
    cJSON_AddNumberToObject(entry, "row", json_number(row, "row", 0));
    json_set_text(entry, "name", name);
    json_set_text(entry, "display_name", display_name);
    json_set_text(entry, "student_number", plain_number);
    json_set_text(entry, "group", json_string(row, "group", NULL));
    return entry;
}

static int check_cells(const cJSON *entry, bool has_names, struct message *fault)
{
    const char *name = json_string(entry, "name", NULL);
    const char *number = json_string(entry, "student_number", "");
    const char *group = json_string(entry, "group", NULL);
    const cJSON *cell;
    cJSON_ArrayForEach (cell, entry)
        if (cJSON_IsString(cell) && !fields_is_line(cell->valuestring))
            return FAIL(
                fault,
                "A cell has a line break, an unprintable character, or over %d characters. Is a quote left open?",
                "单元格含有换行、不可打印字符，或超过 %d 个字符。是否有未闭合的引号？",
                FIELDS_LONGEST_LINE);
    if (!name)
        return FAIL(fault, "It has no student number or user name.", "缺少学号或用户名。");
    if (g_regex_match_simple("^\\d([.,]\\d+)?E\\+\\d+$|^\\d+[.,]0+$", number, G_REGEX_CASELESS, 0))
        return FAIL(fault,
                    "The spreadsheet has turned the student number into %s. Format the column as "
                    "text, and enter the numbers again.",
                    "表格软件把学号变成了 %s。请把该列设为文本格式后重新输入。", number);
    if (g_regex_match_simple("^(#.*|N/?A|NULL|Total|[合总共]计.*|.*[\\s:].*)$", number,
                             G_REGEX_CASELESS, 0))
        return FAIL(fault, "\"%s\" is not a student number. Mend or delete the row.",
                    "“%s”不是学号。请修改或删除该行。", number);
    if (has_names && !json_string(entry, "display_name", NULL))
        return FAIL(fault, "It has no name. Add one, or delete the row if it is a note.",
                    "缺少姓名。请补上；若此行是备注，请删除。");
    if (group && groups_check_name(group, fault) < 0)
        return -1;
    return account_check_name(name, fault);
}

/* `rows` goes from each name that has been seen to its entry. */
static int check_unique(const cJSON *entry, GHashTable *rows, struct message *fault)
{
    const char *name = json_string(entry, "name", "");
    g_autofree char *key = g_ascii_strdown(name, -1);
    const cJSON *earlier = g_hash_table_lookup(rows, key);
    if (earlier)
        return FAIL(fault, "\"%s\" is also in row %.0f.", "“%s”与第 %.0f 行重复。", name,
                    json_number(earlier, "row", 0));
    g_hash_table_insert(rows, g_steal_pointer(&key), (void *)entry);
    return 0;
}

/* A link in the wrong hands would open somebody else's account. */
static int check_same_person(const cJSON *entry, const cJSON *user, struct message *fault)
{
    const char *name = json_string(user, "name", "");
    if (role_named(json_string(user, "role", "")) != ROLE_LEARNER || json_is_true(user, "disabled"))
        return FAIL(fault, "The user \"%s\" exists, and is disabled or not a learner.",
                    "用户“%s”已存在，但已停用或不是学员。", name);
    for (size_t i = 0; i < G_N_ELEMENTS(DETAILS); i++) {
        const char *kept = json_string(user, DETAILS[i], NULL);
        if (kept && !g_str_equal(kept, json_string(entry, DETAILS[i], kept)))
            return FAIL(
                fault,
                "The user \"%s\" exists, as \"%s\". If this is the same person, mend that "
                "with `npuctl admin user set`.",
                "用户“%s”已存在，登记为“%s”。若是同一人，请先用 `npuctl admin user set` 修改。",
                name, kept);
    }
    return 0;
}

/* Sets the entry's "action". */
static int examine(struct db *db, cJSON *entry, bool has_names, GHashTable *seen,
                   struct message *error)
{
    int64_t id = users_find(db, json_string(entry, "name", ""), error);
    g_autoptr(cJSON) user = id > 0 ? users_describe(db, id, error) : NULL;
    if (id != 0 && !user)
        return -1;
    struct message fault;
    if (check_cells(entry, has_names, &fault) < 0 || check_unique(entry, seen, &fault) < 0 ||
        (user && check_same_person(entry, user, &fault) < 0)) {
        json_set_text(entry, "action", "fault");
        message_add_to_json(entry, "message", &fault);
    } else {
        json_set_text(entry, "action", user ? "existing" : "create");
    }
    return 0;
}

static bool any_row_has(const cJSON *rows, const char *key)
{
    const cJSON *row;
    cJSON_ArrayForEach (row, rows)
        if (json_member(row, key))
            return true;
    return false;
}

static cJSON *examine_all(struct db *db, const cJSON *rows, struct message *error)
{
    g_autoptr(cJSON) entries = cJSON_CreateArray();
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    bool has_numbers = any_row_has(rows, "student_number") || any_row_has(rows, "user");
    bool has_names = any_row_has(rows, "display_name");
    const cJSON *row;
    cJSON_ArrayForEach (row, rows) {
        cJSON *entry = draft_entry(row, has_numbers);
        cJSON_AddItemToArray(entries, entry);
        if (examine(db, entry, has_names, seen, error) < 0)
            return NULL;
    }
    return g_steal_pointer(&entries);
}

static bool has_action(const cJSON *entry, const char *action)
{
    return g_str_equal(json_string(entry, "action", ""), action);
}

static int count_action(const cJSON *entries, const char *action)
{
    int count = 0;
    const cJSON *entry;
    cJSON_ArrayForEach (entry, entries)
        count += has_action(entry, action);
    return count;
}

static int refuse_faults(struct request *request, const cJSON *entries, struct message *error)
{
    const cJSON *entry;
    cJSON_ArrayForEach (entry, entries) {
        if (!has_action(entry, "fault"))
            continue;
        int row = (int)json_integer(entry, "row", 0);
        int count = count_action(entries, "fault");
        message_format(error->en, "Nothing was imported. Row %d: %s (Rows with faults: %d.)", row,
                       json_string(entry, "message", ""), count);
        message_format(error->zh, "未导入任何学员。第 %d 行：%s（共 %d 行有问题。）", row,
                       json_string(entry, "message_zh", ""), count);
        return request_refuse(request, MHD_HTTP_UNPROCESSABLE_CONTENT);
    }
    return 0;
}

static int join_group(struct db *db, const char *group, int64_t user_id, struct message *error)
{
    int64_t id = group ? groups_provide(db, group, error) : 0;
    return id > 0 ? groups_set_member(db, id, user_id, true, error) : (int)id;
}

static int import_entry(struct request *request, const struct import *import, cJSON *entry,
                        struct message *error)
{
    struct db *db = request->server->db;
    g_auto(NewAccount) account = {.name = g_strdup(json_string(entry, "name", ""))};
    struct user_details details = {json_string(entry, "display_name", NULL),
                                   json_string(entry, "student_number", NULL)};
    bool is_new = has_action(entry, "create");
    int64_t id = is_new ? account_create(db, &account, ROLE_LEARNER,
                                         request->server->config->new_user_hours, error)
                        : users_find(db, account.name, error);
    if (id < 0 || users_set_details(db, id, details, error) < 0 ||
        join_group(db, import->group, id, error) < 0 ||
        join_group(db, json_string(entry, "group", NULL), id, error) < 0)
        return -1;
    if (!is_new && !import->new_links)
        return 0;
    return account_add_link(request, id, import->link_hours, entry, error);
}

static int import_all(struct request *request, const struct import *import, cJSON *entries,
                      struct message *error)
{
    g_autoptr(db_transaction) transaction = db_begin(request->server->db, error);
    if (!transaction || refuse_faults(request, entries, error) < 0)
        return -1;
    cJSON *entry;
    cJSON_ArrayForEach (entry, entries)
        if (import_entry(request, import, entry, error) < 0)
            return -1;
    return db_commit(transaction, error);
}

int api_import_roster(struct request *request, struct message *error)
{
    struct import import;
    if (read_options(request, &import, error) < 0)
        return -1;
    g_autoptr(cJSON) roster =
        roster_file_read(body_bytes(request), request_parameter(request, "encoding"), error);
    if (!roster)
        return request_refuse(request, MHD_HTTP_BAD_REQUEST);
    cJSON *entries = examine_all(request->server->db, json_member(roster, "rows"), error);
    if (!entries)
        return -1;
    json_set(roster, "rows", entries);
    if (!import.dry_run && import_all(request, &import, entries, error) < 0)
        return -1;
    cJSON_AddBoolToObject(roster, "dry_run", import.dry_run);
    cJSON_AddNumberToObject(roster, "created", count_action(entries, "create"));
    cJSON_AddNumberToObject(roster, "existing", count_action(entries, "existing"));
    cJSON_AddNumberToObject(roster, "faults", count_action(entries, "fault"));
    return respond_json(request, MHD_HTTP_OK, roster);
}

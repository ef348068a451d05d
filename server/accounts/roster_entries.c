#include "server/accounts/roster_entries.h"

#include "server/accounts/account.h"
#include "server/api/fields.h"
#include "server/store/groups.h"

static const char *const DETAILS[] = {"display_name", "student_number"};

bool roster_entries_has_action(const cJSON *entry, const char *action)
{
    return g_str_equal(json_string(entry, "action", ""), action);
}

static void set_fault(cJSON *entry, const struct message *fault)
{
    json_set_text(entry, "action", "fault");
    message_add_to_json(entry, "message", fault);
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

static int check_length(const cJSON *row, struct message *fault)
{
    if (!json_is_true(row, "is_too_long"))
        return 0;
    return FAIL(fault,
                "It has more cells than there are headings. Put a cell that holds a comma or a "
                "semicolon in quotes, or add the missing heading.",
                "此行的单元格比表头多。含有逗号或分号的单元格须加引号；若是缺少表头，请补上。");
}

/* `seen` goes from each value of this member so far to its entry. */
static int check_unique(const cJSON *entry, const char *key, GHashTable *seen,
                        struct message *fault)
{
    const char *value = json_string(entry, key, NULL);
    if (!value)
        return 0;
    g_autofree char *folded = g_ascii_strdown(value, -1);
    const cJSON *earlier = g_hash_table_lookup(seen, folded);
    if (earlier)
        return FAIL(fault, "\"%s\" is also in row %.0f.", "“%s”与第 %.0f 行重复。", value,
                    json_number(earlier, "row", 0));
    g_hash_table_insert(seen, g_steal_pointer(&folded), (void *)entry);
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

cJSON *roster_entries_draft(const cJSON *rows)
{
    cJSON *entries = cJSON_CreateArray();
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    bool has_numbers = any_row_has(rows, "student_number") || any_row_has(rows, "user");
    bool has_names = any_row_has(rows, "display_name");
    const cJSON *row;
    cJSON_ArrayForEach (row, rows) {
        cJSON *entry = draft_entry(row, has_numbers);
        cJSON_AddItemToArray(entries, entry);
        struct message fault;
        if (check_length(row, &fault) < 0 || check_cells(entry, has_names, &fault) < 0 ||
            check_unique(entry, "student_number", numbers, &fault) < 0 ||
            check_unique(entry, "name", names, &fault) < 0)
            set_fault(entry, &fault);
        else
            json_set_text(entry, "action", "create");
    }
    return entries;
}

/* A link in the wrong hands would open somebody else's account. */
static int check_same_person(const cJSON *entry, const struct user_profile *profile,
                             struct message *fault)
{
    g_autoptr(cJSON) user = user_profile_to_json(profile);
    const char *name = json_string(user, "name", "");
    if (role_find(json_string(user, "role", "")) != ROLE_LEARNER || json_is_true(user, "disabled"))
        return FAIL(fault, "The user \"%s\" exists, and is disabled or not a learner.",
                    "用户“%s”已存在，但已停用或不是学员。", name);
    for (size_t i = 0; i < G_N_ELEMENTS(DETAILS); i++) {
        const char *kept = json_string(user, DETAILS[i], NULL);
        if (kept && !g_str_equal(kept, json_string(entry, DETAILS[i], kept)))
            return FAIL(fault,
                        "The user \"%s\" exists, as \"%s\". If this is the same person, correct "
                        "that user's details first.",
                        "用户“%s”已存在，登记为“%s”。若是同一人，请先修改该用户的资料。", name,
                        kept);
    }
    return 0;
}

/* A learner who joined by an invite chose a user name, and has both the row's number and name. */
static bool has_joined(const cJSON *entry, const struct user_profile *holder)
{
    const char *display_name = holder->display_name;
    return g_strcmp0(json_string(entry, "name", NULL),
                     json_string(entry, "student_number", NULL)) == 0 &&
           display_name && g_str_equal(display_name, json_string(entry, "display_name", ""));
}

static int match(struct db *db, cJSON *entry, struct message *error)
{
    const char *number = json_string(entry, "student_number", NULL);
    int64_t id = users_find(db, json_string(entry, "name", ""), error);
    cleanup_record(user_profile) user = id > 0 ? users_describe(db, id, error) : NULL;
    cleanup_record(user_profile) holder = NULL;
    if ((id != 0 && !user) || account_find_number_holder(db, number, user, &holder, error) < 0)
        return -1;
    if (!user && holder && has_joined(entry, holder)) {
        user = g_steal_pointer(&holder);
        json_set_text(entry, "name", user->name);
    }
    struct message fault;
    if (holder) {
        g_autofree char *person = account_name_person(holder);
        MESSAGE_SET(&fault, "The student number %s belongs to %s. Correct the row, or that user.",
                    "学号 %s 已属于 %s。请修改此行，或修改该用户的资料。", number, person);
        set_fault(entry, &fault);
    } else if (user && check_same_person(entry, user, &fault) < 0) {
        set_fault(entry, &fault);
    } else if (user) {
        json_set_text(entry, "action", "existing");
    }
    return 0;
}

int roster_entries_match(struct db *db, cJSON *entries, struct message *error)
{
    cJSON *entry;
    cJSON_ArrayForEach (entry, entries)
        if (!roster_entries_has_action(entry, "fault") && match(db, entry, error) < 0)
            return -1;
    return 0;
}

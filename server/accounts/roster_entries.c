#include "server/accounts/roster_entries.h"

#include "common/record/check.h"
#include "server/accounts/account.h"
#include "server/store/groups.h"

static void set_fault(struct roster_row *row, const struct message *fault)
{
    row->action = ROSTER_FAULT;
    phrase_set_message(&row->message, fault);
}

static void set_normalized(const char **member, const char *typed)
{
    g_autofree char *plain = typed ? account_normalize_name(typed) : NULL;
    text_set(member, plain);
}

static int check_cells(const struct roster_row *row, bool has_names, struct message *fault)
{
    const char *number = row->student_number ?: "";
    const char *cells[] = {row->name, row->display_name, number, row->group};
    if (row->is_too_long)
        return FAIL(fault,
                    "It has more cells than there are headings. Put a cell that holds a comma or a "
                    "semicolon in quotes, or add the missing heading.",
                    "此行的单元格比表头多。含有逗号或分号的单元格须加引号；若是缺少表头，请补上。");
    for (size_t i = 0; i < G_N_ELEMENTS(cells); i++)
        if (cells[i] && !text_is_line(cells[i]))
            return FAIL(
                fault,
                "A cell has a line break, an unprintable character, or over %d characters. Is a quote left open?",
                "单元格含有换行、不可打印字符，或超过 %d 个字符。是否有未闭合的引号？",
                LONGEST_LINE);
    if (!row->name)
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
    if (has_names && !row->display_name)
        return FAIL(fault, "It has no name. Add one, or delete the row if it is a note.",
                    "缺少姓名。请补上；若此行是备注，请删除。");
    if (row->group && groups_check_name(row->group, fault) < 0)
        return -1;
    return account_check_name(row->name, fault);
}

/* `seen` goes from each value in this column so far to its row. */
static int check_unique(struct roster_row *row, const char *value, GHashTable *seen,
                        struct message *fault)
{
    if (!value)
        return 0;
    g_autofree char *folded = g_ascii_strdown(value, -1);
    const struct roster_row *earlier = g_hash_table_lookup(seen, folded);
    if (earlier)
        return FAIL(fault, "\"%s\" is also in row %d.", "“%s”与第 %d 行重复。", value,
                    (int)earlier->row);
    g_hash_table_insert(seen, g_steal_pointer(&folded), row);
    return 0;
}

void roster_entries_draft(struct roster_row_list rows)
{
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    bool has_numbers = false, has_names = false;
    FOR_EACH (row, rows) {
        has_numbers |= row->student_number || row->name;
        has_names |= row->display_name != NULL;
    }
    FOR_EACH (row, rows) {
        /* It is the first that the file has of a user name, a student number and a name. */
        set_normalized(&row->name, row->name
                                       ?: has_numbers ? row->student_number
                                                      : row->display_name);
        set_normalized(&row->student_number, row->student_number);
        row->action = ROSTER_CREATE;
        struct message fault;
        if (check_cells(row, has_names, &fault) < 0 ||
            check_unique(row, row->student_number, numbers, &fault) < 0 ||
            check_unique(row, row->name, names, &fault) < 0)
            set_fault(row, &fault);
    }
}

/* Returns what is kept, if the row gives something else. */
static const char *contradicted(const char *kept, const char *given)
{
    return kept && given && !g_str_equal(kept, given) ? kept : NULL;
}

/* A link in the wrong hands would open somebody else's account. */
static int check_same_person(const struct roster_row *row, const struct user_profile *user,
                             struct message *fault)
{
    if (user->role != ROLE_LEARNER || user->disabled)
        return FAIL(fault, "The user \"%s\" exists, and is disabled or not a learner.",
                    "用户“%s”已存在，但已停用或不是学员。", user->name);
    const char *kept = contradicted(user->display_name, row->display_name)
                           ?: contradicted(user->student_number, row->student_number);
    if (kept)
        return FAIL(fault,
                    "The user \"%s\" exists, as \"%s\". If this is the same person, correct "
                    "that user's details first.",
                    "用户“%s”已存在，登记为“%s”。若是同一人，请先修改该用户的资料。", user->name,
                    kept);
    return 0;
}

/* A learner who joined by an invite chose a user name, and has both the row's number and name. */
static bool has_joined(const struct roster_row *row, const struct user_profile *holder)
{
    return g_strcmp0(row->name, row->student_number) == 0 && row->display_name &&
           g_strcmp0(holder->display_name, row->display_name) == 0;
}

static int match(struct db *db, struct roster_row *row, struct message *error)
{
    int64_t id = users_find(db, row->name, error);
    cleanup_record(user_profile) user = id > 0 ? users_describe(db, id, error) : NULL;
    cleanup_record(user_profile) holder = NULL;
    if ((id != 0 && !user) ||
        account_find_number_holder(db, row->student_number, user, &holder, error) < 0)
        return -1;
    if (!user && holder && has_joined(row, holder)) {
        user = g_steal_pointer(&holder);
        text_set(&row->name, user->name);
    }
    struct message fault;
    if (holder) {
        g_autofree char *person = account_name_person(holder);
        MESSAGE_SET(&fault, "The student number %s belongs to %s. Correct the row, or that user.",
                    "学号 %s 已属于 %s。请修改此行，或修改该用户的资料。", row->student_number,
                    person);
        set_fault(row, &fault);
    } else if (user && check_same_person(row, user, &fault) < 0) {
        set_fault(row, &fault);
    } else if (user) {
        row->action = ROSTER_EXISTING;
    }
    return 0;
}

int roster_entries_match(struct db *db, struct roster_row_list rows, struct message *error)
{
    FOR_EACH (row, rows)
        if (row->action != ROSTER_FAULT && match(db, row, error) < 0)
            return -1;
    return 0;
}

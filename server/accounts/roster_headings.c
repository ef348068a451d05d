#include "server/accounts/roster_headings.h"

#include <glib.h>

/* Headings are matched in lower case, with nothing but their letters. Earlier spellings win. */
static const char *const SPELLINGS[ROSTER_FIELD_COUNT] = {
    [ROSTER_FIELD_STUDENT_NUMBER] =
        ("学号 學號 学生学号 学员编号 学籍号 学工号 工号 工號 职工号 考号 准考证号 studentnumber "
         "studentno studentid sid idnumber matrikelnummer matriculationnumber staffnumber staffid "
         "employeeid id"),
    [ROSTER_FIELD_DISPLAY_NAME] =
        "姓名 学生姓名 学员姓名 displayname fullname studentname name 名字 student",
    [ROSTER_FIELD_GIVEN_NAME] = "firstname givenname vorname 名",
    [ROSTER_FIELD_FAMILY_NAME] = "lastname familyname surname nachname 姓",
    [ROSTER_FIELD_USER] = "用户名 用戶名 账号 帐号 帳號 登录名 username user login account",
    [ROSTER_FIELD_GROUP] =
        ("用户组 分组 分組 班级 班級 行政班 教学班 班别 班別 组别 組別 小组 group class "
         "groupname classname"),
};

/* Only these words are dropped, since 教师姓名 and "Teacher name" are somebody else's. */
static const char QUALIFIERS[] =
    "^(学生|學生|学员|學員|考生|真实|中文|行政|教学|专业|所在|所属|"
    "student|learner|candidate|participant|your)(?=.)|(?<=.)(名称|名稱)$";
/* "学号/工号" has two names, and so has "姓名 Name". */
static const char BETWEEN_NAMES[] =
    "[/\\\\|、或]|\\bor\\b|(?<=\\p{Han})\\P{L}*(?=[a-z])|(?<=[a-z])\\P{L}*(?=\\p{Han})";

static char *drop(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    return g_regex_replace_literal(regex, text, -1, 0, "", 0, NULL);
}

/* Returns the heading's letters, and then each name that it may stand for. Notes are left out. */
static GStrv list_readings(const char *heading)
{
    g_autoptr(GStrvBuilder) readings = g_strv_builder_new();
    g_autofree char *plain = g_utf8_normalize(heading, -1, G_NORMALIZE_NFKC);
    g_autofree char *lower = g_utf8_strdown(plain, -1);
    g_autofree char *bare = drop("(?s)\\(.*\\)|\\[.*\\]|【.*】", lower);
    g_autofree char *whole = drop("\\(.*\\)|\\P{L}", lower);
    g_strv_builder_add(readings, whole);
    g_auto(GStrv) names = g_regex_split_simple(BETWEEN_NAMES, bare, 0, 0);
    for (char **name = names; *name; name++) {
        g_autofree char *letters = drop("\\P{L}", *name);
        g_autofree char *core = drop(QUALIFIERS, letters);
        g_strv_builder_add_many(readings, letters, core, NULL);
    }
    return g_strv_builder_end(readings);
}

bool roster_headings_use(const struct roster_columns *columns, int column)
{
    for (size_t field = 0; field < ROSTER_FIELD_COUNT; field++)
        if (columns->of[field] == column)
            return true;
    return false;
}

static int find_column(const struct roster_columns *columns, const GPtrArray *headings,
                       size_t field, bool is_exact)
{
    g_auto(GStrv) spellings = g_strsplit(SPELLINGS[field], " ", -1);
    for (char **spelling = spellings; *spelling; spelling++) {
        for (int column = 0; column < (int)headings->len; column++) {
            const char *const *readings = headings->pdata[column];
            if ((is_exact ? g_str_equal(readings[0], *spelling)
                          : g_strv_contains(readings, *spelling)) &&
                !roster_headings_use(columns, column))
                return column;
        }
    }
    return -1;
}

static void find_columns(struct roster_columns *columns, const GPtrArray *headings, bool is_exact)
{
    for (size_t field = 0; field < ROSTER_FIELD_COUNT; field++) {
        if (columns->of[field] >= 0)
            continue;
        columns->of[field] = find_column(columns, headings, field, is_exact);
        if (columns->of[field] >= 0)
            columns->weight += is_exact ? 3 : 2;
    }
}

struct roster_columns roster_headings_read(struct text_list cells)
{
    g_autoptr(GPtrArray) headings = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    FOR_EACH (cell, cells)
        g_ptr_array_add(headings, list_readings(cell));
    struct roster_columns columns = {0};
    for (size_t field = 0; field < ROSTER_FIELD_COUNT; field++)
        columns.of[field] = -1;
    find_columns(&columns, headings, true);
    find_columns(&columns, headings, false);
    return columns;
}

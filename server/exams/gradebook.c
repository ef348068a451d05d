#include "server/exams/gradebook.h"

#include "common/spreadsheet.h"
#include "server/exams/standing.h"
#include "server/store/tallies.h"

struct sheet_column {
    const char *key, *en, *zh;
};

static const struct sheet_column LEARNER_COLUMNS[] = {
    {"student_number", "Student number", "学号"},
    {"display_name", "Name", "姓名"},
    {"name", "User", "用户名"},
    {"score", "Score", "总分"},
    {"passed", "Passed", "是否通过"},
    {"certificate", "Certificate", "证书编号"},
    {"revoked_certificate", "Revoked certificate", "已撤销的证书"},
    {0},
};

static const struct sheet_column PROBLEM_COLUMNS[] = {
    {"score", "score", "得分"},
    {"verdict", "verdict", "结果"},
    {"attempts_used", "attempts", "提交次数"},
    {"late", "late entries", "迟交次数"},
    {"job", "job", "作业"},
    {0},
};

static const struct sheet_column EXTENSION_COLUMNS[] = {
    {"extended_to", "Extended to", "延期至"},
    {"extra_attempts", "Extra attempts", "额外提交次数"},
    {0},
};

static bool has_attempted(const cJSON *standing)
{
    const cJSON *problem;
    cJSON_ArrayForEach (problem, json_member(standing, "problems"))
        if (json_string(problem, "job", NULL))
            return true;
    return false;
}

static cJSON *summarize(const cJSON *standings)
{
    double attempted = 0, passed = 0;
    const cJSON *standing;
    cJSON_ArrayForEach (standing, standings) {
        attempted += has_attempted(standing);
        passed += json_is_true(standing, "passed");
    }
    cJSON *summary = cJSON_CreateObject();
    cJSON_AddNumberToObject(summary, "learners", cJSON_GetArraySize(standings));
    cJSON_AddNumberToObject(summary, "attempted", attempted);
    cJSON_AddNumberToObject(summary, "passed", passed);
    json_set(summary, "pass_rate",
             attempted > 0 ? cJSON_CreateNumber(passed / attempted) : cJSON_CreateNull());
    return summary;
}

cJSON *gradebook_compile(struct db *db, const cJSON *exam, struct message *error)
{
    const char *id = json_string(exam, "id", "");
    cJSON *standings = standing_list(db, id, error);
    if (!standings)
        return NULL;
    g_autoptr(cJSON) gradebook = cJSON_CreateObject();
    json_set(gradebook, "exam", cJSON_Duplicate(exam, true));
    json_set(gradebook, "summary", summarize(standings));
    json_set(gradebook, "learners", standings);
    return tallies_add(db, id, gradebook, error) < 0 ? NULL : g_steal_pointer(&gradebook);
}

static void add_headings(GString *sheet, const struct sheet_column *columns, const char *prefix,
                         bool in_chinese)
{
    for (const struct sheet_column *column = columns; column->key; column++) {
        g_autofree char *heading =
            g_strjoin(" ", prefix, in_chinese ? column->zh : column->en, NULL);
        spreadsheet_add_text(sheet, g_strstrip(heading));
    }
}

static void add_cells(GString *sheet, const struct sheet_column *columns, const cJSON *object)
{
    for (const struct sheet_column *column = columns; column->key; column++)
        spreadsheet_add(sheet, json_member(object, column->key));
}

static void add_extension(GString *sheet, const cJSON *standing, GTimeZone *zone)
{
    g_autoptr(GDateTime) end =
        g_date_time_new_from_iso8601(json_string(standing, "extended_to", ""), NULL);
    g_autoptr(GDateTime) local = end ? g_date_time_to_timezone(end, zone) : NULL;
    g_autofree char *text = local ? g_date_time_format(local, "%F %R UTC%:z") : NULL;
    spreadsheet_add_text(sheet, text);
    add_cells(sheet, EXTENSION_COLUMNS + 1, standing);
}

char *gradebook_export(const cJSON *gradebook, bool in_chinese, GTimeZone *zone)
{
    GString *sheet = spreadsheet_new();
    const cJSON *standing, *problem;
    add_headings(sheet, LEARNER_COLUMNS, "", in_chinese);
    cJSON_ArrayForEach (problem, json_member(gradebook, "problems"))
        add_headings(sheet, PROBLEM_COLUMNS, json_string(problem, "problem", ""), in_chinese);
    add_headings(sheet, EXTENSION_COLUMNS, "", in_chinese);
    spreadsheet_end_row(sheet);
    cJSON_ArrayForEach (standing, json_member(gradebook, "learners")) {
        add_cells(sheet, LEARNER_COLUMNS, standing);
        cJSON_ArrayForEach (problem, json_member(standing, "problems"))
            add_cells(sheet, PROBLEM_COLUMNS, problem);
        add_extension(sheet, standing, zone);
        spreadsheet_end_row(sheet);
    }
    return g_string_free(sheet, FALSE);
}

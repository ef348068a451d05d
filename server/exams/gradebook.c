#include "server/exams/gradebook.h"

#include "common/record/spreadsheet.h"
#include "server/exams/standing.h"
#include "server/store/exams.h"
#include "server/store/tallies.h"

static const struct record_column LEARNER_COLUMNS[] = {
    COLUMN(standing, student_number, "Student number", "学号"),
    COLUMN(standing, display_name, "Name", "姓名"),
    COLUMN(standing, name, "User", "用户名"),
    COLUMN(standing, score, "Score", "总分"),
    COLUMN(standing, passed, "Passed", "是否通过"),
    COLUMN(standing, certificate, "Certificate", "证书编号"),
    COLUMN(standing, revoked_certificate, "Revoked certificate", "已撤销的证书"),
    {0},
};

static const struct record_column PROBLEM_COLUMNS[] = {
    COLUMN(problem_standing, score, "score", "得分"),
    COLUMN(problem_standing, verdict, "verdict", "结果"),
    COLUMN(problem_standing, attempts_used, "attempts", "提交次数"),
    COLUMN(problem_standing, late, "late entries", "迟交次数"),
    COLUMN(problem_standing, job, "job", "作业"),
    {0},
};

static const struct record_column EXTENSION_COLUMNS[] = {
    COLUMN(standing, extended_to_ms, "Extended to", "延期至"),
    COLUMN(standing, extra_attempts, "Extra attempts", "额外提交次数"),
    {0},
};

static bool has_attempted(const struct standing *standing)
{
    FOR_EACH (problem, standing->problems)
        if (problem->job)
            return true;
    return false;
}

static struct gradebook_summary *summarize(struct standing_list standings)
{
    struct gradebook_summary summary = {.learners = (int64_t)standings.count};
    FOR_EACH (standing, standings) {
        summary.attempted += has_attempted(standing);
        summary.passed += standing->passed;
    }
    if (summary.attempted > 0)
        summary.pass_rate = some_number((double)summary.passed / (double)summary.attempted);
    return gradebook_summary_copy(&summary);
}

struct gradebook *gradebook_compile(struct db *db, const struct exam *exam, struct message *error)
{
    cleanup_record(gradebook) gradebook = gradebook_new();
    cleanup_list(candidate) learners = {0};
    if (exams_list_learners(db, exam->terms.id, &learners, error) < 0)
        return NULL;
    FOR_EACH (learner, learners) {
        struct standing *standing = standing_read(db, *learner, error);
        if (!standing)
            return NULL;
        LIST_ADD(gradebook->learners, standing);
    }
    gradebook->exam = exam_copy(exam);
    gradebook->summary = summarize(gradebook->learners);
    return tallies_add(db, gradebook, error) < 0 ? NULL : g_steal_pointer(&gradebook);
}

static void add_headings(GString *sheet, const struct record_column *columns, const char *prefix,
                         bool in_chinese)
{
    for (const struct record_column *column = columns; column->heading.en; column++) {
        g_autofree char *heading =
            g_strjoin(" ", prefix, in_chinese ? column->heading.zh : column->heading.en, NULL);
        spreadsheet_add_text(sheet, g_strstrip(heading));
    }
}

static void add_extension(GString *sheet, const struct standing *standing, GTimeZone *zone)
{
    g_autoptr(GDateTime) end = g_date_time_new_from_unix_utc(standing->extended_to_ms / 1000);
    g_autoptr(GDateTime) local = g_date_time_to_timezone(end, zone);
    g_autofree char *text = g_date_time_format(local, "%F %R UTC%:z");
    spreadsheet_add_text(sheet, standing->extended_to_ms ? text : NULL);
    spreadsheet_add_record(sheet, standing_type(), standing, EXTENSION_COLUMNS + 1);
}

char *gradebook_export(const struct gradebook *gradebook, bool in_chinese, GTimeZone *zone)
{
    GString *sheet = spreadsheet_new();
    add_headings(sheet, LEARNER_COLUMNS, "", in_chinese);
    FOR_EACH (tally, gradebook->problems)
        add_headings(sheet, PROBLEM_COLUMNS, tally->problem, in_chinese);
    add_headings(sheet, EXTENSION_COLUMNS, "", in_chinese);
    spreadsheet_end_row(sheet);
    FOR_EACH (standing, gradebook->learners) {
        spreadsheet_add_record(sheet, standing_type(), standing, LEARNER_COLUMNS);
        FOR_EACH (problem, standing->problems)
            spreadsheet_add_record(sheet, problem_standing_type(), problem, PROBLEM_COLUMNS);
        add_extension(sheet, standing, zone);
        spreadsheet_end_row(sheet);
    }
    return g_string_free(sheet, FALSE);
}

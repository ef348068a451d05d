#include "server/problems/changes.h"

#include "server/problems/differences.h"
#include "server/store/problems.h"

static void add_effect(cJSON *changes, const struct message *text)
{
    cJSON *effect = cJSON_CreateObject();
    message_add_to_json(effect, "message", text);
    cJSON_AddItemToArray(json_member(changes, "effects"), effect);
}

static void tell_of_exam(cJSON *changes, const cJSON *exam)
{
    const char *state = json_string(exam, "state", "");
    struct message when;
    if (g_str_equal(state, "open"))
        MESSAGE_SET(&when, "is open now", "正在进行");
    else if (g_str_equal(state, "upcoming"))
        MESSAGE_SET(&when, "has not opened", "尚未开始");
    else
        MESSAGE_SET(&when, "has closed", "已结束");
    struct message results = {0};
    double count = json_number(exam, "results_graded_otherwise", 0);
    if (count > 0)
        MESSAGE_SET(&results, " Results that keep their old grading until a regrade: %.0f.",
                    "有 %.0f 个成绩在重新评测前仍按原标准计分。", count);
    struct message text;
    message_format(text.en, "The exam \"%s\" has this problem, and %s.%s",
                   json_string(exam, "title", ""), when.en, results.en);
    message_format(text.zh, "考试“%s”包含本题，%s。%s", json_string(exam, "title_zh", ""), when.zh,
                   results.zh);
    add_effect(changes, &text);
}

static void tell_of_grading(cJSON *changes, const struct problem_impact *impact)
{
    struct message text;
    if (impact->grades_alike)
        MESSAGE_SET(&text, "Grading stays the same, and so do the leaderboards.",
                    "评测标准不变，排行榜不受影响。");
    else
        MESSAGE_SET(&text, "Grading changes at once, also for the jobs that are queued.",
                    "评测标准将立即改变，排队中的作业也按新标准评测。");
    add_effect(changes, &text);
    if (impact->leaving > 0) {
        MESSAGE_SET(&text, "People whose times leave the leaderboards: %d.",
                    "按现行标准取得的耗时将退出排行榜，涉及 %d 人。", impact->leaving);
        add_effect(changes, &text);
    }
    if (impact->returning > 0) {
        MESSAGE_SET(&text, "People whose times return to the leaderboards: %d.",
                    "曾按该标准取得的耗时将回到排行榜，涉及 %d 人。", impact->returning);
        add_effect(changes, &text);
    }
}

static void tell_of_effects(cJSON *changes, const struct problem_impact *impact)
{
    tell_of_grading(changes, impact);
    const cJSON *exam;
    cJSON_ArrayForEach (exam, json_member(changes, "exams"))
        tell_of_exam(changes, exam);
    struct message text;
    MESSAGE_SET(&text, "Version %.0f is kept, and can be restored.",
                "第 %.0f 版会保留，可随时恢复。", json_number(changes, "replaces", 0));
    add_effect(changes, &text);
}

cJSON *changes_describe(struct db *db, const struct problem *problem, struct message *error)
{
    const char *id = problem->id;
    cleanup_record(problem) live = NULL;
    if (problems_find(db, id, 0, &live, error) < 0)
        return NULL;
    g_autoptr(cJSON) differences = live ? differences_list(live, problem) : cJSON_CreateArray();
    bool replaces = differences->child != NULL;
    struct problem_impact impact = {.grades_alike = true};
    if (replaces && problems_weigh(db, problem, &impact, error) < 0)
        return NULL;
    cJSON *exams = replaces ? problems_list_exams(db, problem, error) : cJSON_CreateArray();
    if (!exams)
        return NULL;

    cJSON *changes = cJSON_CreateObject();
    json_set_text(changes, "id", id);
    cJSON_AddNumberToObject(changes, "replaces", (double)(live ? live->version : 0));
    cJSON_AddBoolToObject(changes, "changed", replaces || !live);
    cJSON_AddBoolToObject(changes, "grading_changes", !impact.grades_alike);
    json_set(changes, "differences", g_steal_pointer(&differences));
    json_set(changes, "exams", exams);
    cJSON_AddNumberToObject(changes, "leaving_leaderboards", impact.leaving);
    cJSON_AddNumberToObject(changes, "returning_to_leaderboards", impact.returning);
    cJSON_AddArrayToObject(changes, "effects");
    if (replaces)
        tell_of_effects(changes, &impact);
    return changes;
}

#include "server/problems/changes.h"

#include "server/problems/differences.h"
#include "server/store/problems.h"

static void tell_of_exam(struct problem_changes *changes, const struct affected_exam *exam)
{
    struct message when;
    if (exam->state == EXAM_OPEN)
        MESSAGE_SET(&when, "is open now", "正在进行");
    else if (exam->state == EXAM_UPCOMING)
        MESSAGE_SET(&when, "has not opened", "尚未开始");
    else
        MESSAGE_SET(&when, "has closed", "已结束");
    struct message results = {0};
    double count = exam->results_graded_otherwise;
    if (count > 0)
        MESSAGE_SET(&results, " Results that keep their old grading until a regrade: %.0f.",
                    "有 %.0f 个成绩在重新评测前仍按原标准计分。", count);
    struct message text;
    message_format(text.en, "The exam \"%s\" has this problem, and %s.%s", exam->title.en, when.en,
                   results.en);
    message_format(text.zh, "考试“%s”包含本题，%s。%s", exam->title.zh, when.zh, results.zh);
    notes_add(&changes->effects, &text);
}

static void tell_of_grading(struct problem_changes *changes)
{
    struct message text;
    if (!changes->grading_changes)
        MESSAGE_SET(&text, "Grading stays the same, and so do the leaderboards.",
                    "评测标准不变，排行榜不受影响。");
    else
        MESSAGE_SET(&text, "Grading changes at once, also for the jobs that are queued.",
                    "评测标准将立即改变，排队中的作业也按新标准评测。");
    notes_add(&changes->effects, &text);
    if (changes->leaving_leaderboards > 0) {
        MESSAGE_SET(&text, "People whose times leave the leaderboards: %d.",
                    "按现行标准取得的耗时将退出排行榜，涉及 %d 人。",
                    (int)changes->leaving_leaderboards);
        notes_add(&changes->effects, &text);
    }
    if (changes->returning_to_leaderboards > 0) {
        MESSAGE_SET(&text, "People whose times return to the leaderboards: %d.",
                    "曾按该标准取得的耗时将回到排行榜，涉及 %d 人。",
                    (int)changes->returning_to_leaderboards);
        notes_add(&changes->effects, &text);
    }
}

static void tell_of_effects(struct problem_changes *changes)
{
    tell_of_grading(changes);
    FOR_EACH (exam, changes->exams)
        tell_of_exam(changes, exam);
    struct message text;
    MESSAGE_SET(&text, "Version %d is kept, and can be restored.", "第 %d 版会保留，可随时恢复。",
                (int)changes->replaces);
    notes_add(&changes->effects, &text);
}

struct problem_changes *changes_describe(struct db *db, const struct problem *problem,
                                         struct message *error)
{
    cleanup_record(problem) live = NULL;
    if (problems_find(db, problem->id, 0, &live, error) < 0)
        return NULL;
    cleanup_record(problem_changes) changes =
        problem_changes_copy(&(struct problem_changes){problem->id, .changed = true});
    if (live) {
        changes->replaces = live->version;
        changes->differences = differences_list(live, problem);
        changes->changed = changes->differences.count > 0;
    }
    if (live && changes->changed) {
        if (problems_weigh(db, problem, changes, error) < 0)
            return NULL;
        tell_of_effects(changes);
    }
    return g_steal_pointer(&changes);
}

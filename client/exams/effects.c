#include "client/exams/effects.h"

#include "client/exams/rows.h"
#include "client/terminal/prompt.h"

const struct option EFFECTS_OPTIONS[] = {
    {"dry-run", NULL, {"Only show what would change", "只显示将会发生的变化"}},
    {"yes", NULL, {"Do not ask first", "不再询问"}},
    {0},
};

void *effects_foresee(const struct invocation *invocation, const struct record_type *type,
                      const char *method, const char *path, const cJSON *body,
                      struct message *error)
{
    g_autofree char *dry_path = api_path_with(path, dry_run_query, &(struct dry_run_query){true});
    return exchange_ask_any(invocation_option(invocation, "dry-run") ? invocation : NULL, type,
                            method, dry_path, cJSON_Duplicate(body, true), error);
}

bool effects_are_shown(const struct invocation *invocation, bool are_weighty)
{
    return !invocation->wants_json && (are_weighty || invocation_option(invocation, "dry-run"));
}

int effects_confirm(const struct invocation *invocation, bool are_weighty, struct message *error)
{
    if (invocation_option(invocation, "dry-run"))
        return 0;
    if (are_weighty && !invocation_option(invocation, "yes") &&
        !prompt_agrees(
            LOCALIZED("This changes learners' results. Go on?", "这会改变学员的成绩。是否继续？")))
        return FAIL(error, "Nothing was changed.", "未作任何改动。");
    return 1;
}

static const char *word_fate(enum certificate_fate fate)
{
    return fate == FATE_RESTORED ? LOCALIZED("valid again", "恢复有效")
                                 : certificate_fate_word(fate);
}

void effects_print(const struct effects *effects)
{
    static const struct record_column COLUMNS[] = {
        COLUMN(learner_row, effect.name, "User", "用户"),
        COLUMN(learner_row, effect.display_name, "Name", "姓名"),
        COLUMN(learner_row, effect.old_score, "Old total", "原总分"),
        COLUMN(learner_row, effect.old_passed, "Passed", "原已通过"),
        COLUMN(learner_row, effect.old_attempts, "Attempts", "原已用次数"),
        COLUMN(learner_row, effect.new_score, "New total", "新总分"),
        COLUMN(learner_row, effect.new_passed, "Passes", "现已通过"),
        COLUMN(learner_row, effect.new_attempts, "Attempts", "现已用次数"),
        COLUMN(learner_row, fate, "Certificate", "证书"),
        {0},
    };
    if (effects->learners.count == 0) {
        terminal_print(stdout,
                       LOCALIZED("Nobody's standing changes.\n", "没有学员的成绩发生变化。\n"));
        return;
    }
    cleanup_list(learner_row) rows = {0};
    FOR_EACH (learner, effects->learners) {
        struct learner_row row = {*learner,
                                  learner->certificate ? word_fate(learner->certificate) : NULL};
        LIST_ADD(rows, learner_row_copy(&row));
    }
    columns_print(learner_row, rows, COLUMNS);
    const struct certificate_counts *totals = effects->certificates;
    if (totals)
        terminal_print(stdout,
                       LOCALIZED("Certificates withdrawn: %d. Valid again: %d. Issued: %d.\n\n",
                                 "证书失效 %d 张，恢复有效 %d 张，新签发 %d 张。\n\n"),
                       (int)totals->withdrawn, (int)totals->restored, (int)totals->issued);
}

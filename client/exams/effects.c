#include "client/exams/effects.h"

#include "client/terminal/prompt.h"

const struct option EFFECTS_OPTIONS[] = {
    {"dry-run", NULL, {"Only show what would change", "只显示将会发生的变化"}},
    {"yes", NULL, {"Do not ask first", "不再询问"}},
    {0},
};

int effects_carry_out(const struct invocation *invocation, const struct weighty_act *act,
                      struct message *error)
{
    g_autofree char *dry_path = g_strconcat(act->path, "?dry_run=1", NULL);
    if (invocation_option(invocation, "dry-run"))
        return exchange_show(invocation, act->method, dry_path, act->body, act->print_preview,
                             error);
    g_autoptr(cJSON) preview = exchange_send(act->method, dry_path, act->body, error);
    if (!preview)
        return -1;
    if (act->is_weighty(preview)) {
        if (!invocation->wants_json)
            act->print_preview(preview);
        if (!invocation_option(invocation, "yes") &&
            !prompt_agrees(LOCALIZED("This changes learners' results. Go on?",
                                     "这会改变学员的成绩。是否继续？")))
            return FAIL(error, "Nothing was changed.", "未作任何改动。");
    }
    return exchange_show(invocation, act->method, act->path, act->body, act->print, error);
}

bool effects_exist(const cJSON *effects)
{
    return cJSON_GetArraySize(json_member(effects, "learners")) > 0;
}

static const char *word_fate(const char *fate)
{
    if (g_str_equal(fate, "withdrawn"))
        return LOCALIZED("withdrawn", "失效");
    return g_str_equal(fate, "restored") ? LOCALIZED("valid again", "恢复有效")
                                         : LOCALIZED("issued", "签发");
}

void effects_print(const cJSON *effects)
{
    static const struct column COLUMNS[] = {
        {"name", {"User", "用户"}},
        {"display_name", {"Name", "姓名"}},
        {"old_score", {"Old total", "原总分"}},
        {"old_passed", {"Passed", "原已通过"}},
        {"old_attempts", {"Attempts", "原已用次数"}},
        {"new_score", {"New total", "新总分"}},
        {"new_passed", {"Passes", "现已通过"}},
        {"new_attempts", {"Attempts", "现已用次数"}},
        {"certificate", {"Certificate", "证书"}},
        {0},
    };
    if (!effects_exist(effects)) {
        terminal_print(stdout,
                       LOCALIZED("Nobody's standing changes.\n", "没有学员的成绩发生变化。\n"));
        return;
    }
    g_autoptr(cJSON) learners = cJSON_Duplicate(json_member(effects, "learners"), true);
    cJSON *learner;
    cJSON_ArrayForEach (learner, learners)
        if (json_string(learner, "certificate", NULL))
            json_set_text(learner, "certificate",
                          word_fate(json_string(learner, "certificate", "")));
    exchange_print_table(learners, COLUMNS);
    const cJSON *totals = json_member(effects, "certificates");
    if (totals)
        terminal_print(
            stdout,
            LOCALIZED("Certificates withdrawn: %.0f. Valid again: %.0f. Issued: %.0f.\n\n",
                      "证书失效 %.0f 张，恢复有效 %.0f 张，新签发 %.0f 张。\n\n"),
            json_number(totals, "withdrawn", 0), json_number(totals, "restored", 0),
            json_number(totals, "issued", 0));
}

#include "server/problems/differences.h"

struct part {
    const char *key;
    const char *en, *zh;
    bool is_short; /* Its two values are worth showing. */
};

static const struct part PARTS[] = {
    {"title", "The title", "英文标题", true},
    {"title_zh", "The Chinese title", "中文标题", true},
    {"statement", "The statement", "英文题面", false},
    {"statement_zh", "The Chinese statement", "中文题面", false},
    {"operator", "The operator's definition", "算子定义", false},
    {"reference", "The reference", "参考实现", false},
    {"precision", "The precision rule", "精度规则", true},
    {"divisor_offset", "The divisor's offset", "除数偏移量", true},
    {"forbidden_calls", "The list of forbidden calls", "禁用的接口", true},
    {"default", "Whether it is its operator's default", "是否为该算子的默认题目", true},
};

static void add(struct problem_difference_list *differences, const char *part,
                const struct message *text)
{
    LIST_ADD(*differences,
             problem_difference_copy(&(struct problem_difference){part, {text->en, text->zh}}));
}

static struct part find_part(const char *key)
{
    for (size_t i = 0; i < G_N_ELEMENTS(PARTS); i++)
        if (g_str_equal(PARTS[i].key, key))
            return PARTS[i];
    return (struct part){key, key, key, true};
}

static void compare_values(struct problem_difference_list *differences, const char *key,
                           const cJSON *old, const cJSON *new)
{
    if (cJSON_Compare(old, new, true))
        return;
    struct part part = find_part(key);
    g_autofree char *before = old ? json_print(old) : NULL;
    g_autofree char *after = new ? json_print(new) : NULL;
    struct message text;
    if (part.is_short && before && after) {
        message_format(text.en, "%s changes from %s to %s.", part.en, before, after);
        message_format(text.zh, "%s由 %s 改为 %s。", part.zh, before, after);
    } else {
        message_format(text.en, "%s changes.", part.en);
        message_format(text.zh, "%s有改动。", part.zh);
    }
    add(differences, key, &text);
}

static void note_names(struct problem_difference_list *differences, const struct part *part,
                       struct text_list names, const char *how_en, const char *how_zh)
{
    if (names.count == 0)
        return;
    g_autofree char *list = text_list_join(names);
    struct message text;
    message_format(text.en, "%s %s: %s.", part->en, how_en, list);
    message_format(text.zh, "%s的%s：%s。", how_zh, part->zh, list);
    add(differences, part->key, &text);
}

/* Both are objects, from names to what they name. Returns whether they differ. */
static bool compare_sets(struct problem_difference_list *differences, const struct part *part,
                         const cJSON *old, const cJSON *new)
{
    cleanup_list(text) added = {0};
    cleanup_list(text) changed = {0};
    cleanup_list(text) removed = {0};
    const cJSON *item;
    cJSON_ArrayForEach (item, new) {
        const cJSON *earlier = json_member(old, item->string);
        if (!cJSON_Compare(earlier, item, true))
            text_list_add(earlier ? &changed : &added, item->string);
    }
    cJSON_ArrayForEach (item, old)
        if (!json_member(new, item->string))
            text_list_add(&removed, item->string);
    note_names(differences, part, added, "added", "新增");
    note_names(differences, part, changed, "changed", "修改");
    note_names(differences, part, removed, "removed", "删除");
    return added.count + changed.count + removed.count > 0;
}

static cJSON *index_by_name(const cJSON *cases)
{
    cJSON *index = cJSON_CreateObject();
    const cJSON *test_case;
    cJSON_ArrayForEach (test_case, cases)
        json_set(index, json_string(test_case, "name", ""), cJSON_Duplicate(test_case, true));
    return index;
}

static void compare_cases(struct problem_difference_list *differences, const cJSON *old,
                          const cJSON *new)
{
    static const struct part CASES = {"cases", "Cases", "用例", false};
    static const struct message REORDERED = {"The cases' order changes.", "用例的顺序有改动。"};
    g_autoptr(cJSON) before = index_by_name(old);
    g_autoptr(cJSON) after = index_by_name(new);
    if (!compare_sets(differences, &CASES, before, after) && !cJSON_Compare(old, new, true))
        add(differences, CASES.key, &REORDERED);
}

struct problem_difference_list differences_list(const struct problem *before,
                                                const struct problem *after)
{
    static const struct part STARTER = {"starter", "Files of the starter", "初始工程文件", false};
    g_autoptr(cJSON) old = problem_to_json(before);
    g_autoptr(cJSON) new = problem_to_json(after);
    struct problem_difference_list differences = {0};
    const cJSON *member;
    cJSON_ArrayForEach (member, new) {
        const char *key = member->string;
        if (g_str_equal(key, "cases"))
            compare_cases(&differences, json_member(old, key), member);
        else if (g_str_equal(key, STARTER.key))
            compare_sets(&differences, &STARTER, json_member(old, key), member);
        else
            compare_values(&differences, key, json_member(old, key), member);
    }
    return differences;
}

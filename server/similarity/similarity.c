#include "server/similarity/similarity.h"

/* The positions in a mark. */
enum {
    MARK_HASH,
    MARK_FILE,
    MARK_FIRST_LINE,
    MARK_LAST_LINE,
};

static void add_side(cJSON *described, const char *key, const cJSON *entrant)
{
    cJSON *side = cJSON_AddObjectToObject(described, key);
    json_set_text(side, "job", json_string(entrant, "job", ""));
    json_set_text(side, "name", json_string(entrant, "name", ""));
    json_set_text(side, "display_name", json_string(entrant, "display_name", NULL));
    if (json_member(entrant, "files"))
        json_set(side, "files", cJSON_Duplicate(json_member(entrant, "files"), true));
}

cJSON *similarity_describe(const struct similar_pair *pair, const cJSON *left, const cJSON *right)
{
    /* It is rounded down, so that only a whole copy is 1. */
    guint thousandths = pair->shared * 1000 / pair->divisor;
    cJSON *described = cJSON_CreateObject();
    cJSON_AddNumberToObject(described, "similarity", thousandths / 1000.0);
    cJSON_AddNumberToObject(described, "shared", pair->shared);
    add_side(described, "left", left);
    add_side(described, "right", right);
    return described;
}

static double mark_value(const cJSON *mark, int position)
{
    return cJSON_GetNumberValue(cJSON_GetArrayItem(mark, position));
}

static cJSON *describe_span(const cJSON *entrant, const cJSON *mark)
{
    const cJSON *index = cJSON_GetArrayItem(mark, MARK_FILE);
    const cJSON *file =
        cJSON_GetArrayItem(json_member(entrant, "files"), index ? index->valueint : 0);
    cJSON *span = cJSON_CreateObject();
    json_set_text(span, "file", file ? file->string : "");
    cJSON_AddNumberToObject(span, "first_line", mark_value(mark, MARK_FIRST_LINE));
    cJSON_AddNumberToObject(span, "last_line", mark_value(mark, MARK_LAST_LINE));
    return span;
}

static bool continues(const cJSON *earlier, const cJSON *later)
{
    double first_line = json_number(later, "first_line", 0);
    return cJSON_Compare(json_member(earlier, "file"), json_member(later, "file"), true) &&
           first_line >= json_number(earlier, "first_line", 0) &&
           first_line <= json_number(earlier, "last_line", 0) + 1;
}

static void extend(cJSON *earlier, const cJSON *later)
{
    double last_line =
        MAX(json_number(earlier, "last_line", 0), json_number(later, "last_line", 0));
    json_set(earlier, "last_line", cJSON_CreateNumber(last_line));
}

/* Spans that go on from the last match, on both sides, become part of it. */
static void add_match(cJSON *matches, const cJSON *left, const cJSON *right)
{
    cJSON *last = matches->child ? matches->child->prev : NULL;
    if (continues(json_member(last, "left"), left) &&
        continues(json_member(last, "right"), right)) {
        extend(json_member(last, "left"), left);
        extend(json_member(last, "right"), right);
        return;
    }
    cJSON *match = cJSON_CreateObject();
    json_set(match, "left", cJSON_Duplicate(left, true));
    json_set(match, "right", cJSON_Duplicate(right, true));
    cJSON_AddItemToArray(matches, match);
}

cJSON *similarity_compare(const cJSON *left, const cJSON *right)
{
    g_autoptr(GHashTable) right_marks = g_hash_table_new(g_double_hash, g_double_equal);
    const cJSON *mark;
    cJSON_ArrayForEach (mark, json_member(right, "marks"))
        if (mark->child)
            g_hash_table_insert(right_marks, &mark->child->valuedouble, (void *)mark);

    struct similar_pair pair = {0};
    cJSON *matches = cJSON_CreateArray();
    cJSON_ArrayForEach (mark, json_member(left, "marks")) {
        const cJSON *twin =
            g_hash_table_lookup(right_marks, &(double){mark_value(mark, MARK_HASH)});
        if (!twin)
            continue;
        g_autoptr(cJSON) left_span = describe_span(left, mark);
        g_autoptr(cJSON) right_span = describe_span(right, twin);
        add_match(matches, left_span, right_span);
        pair.shared++;
    }
    pair.divisor = similar_pairs_divisor(cJSON_GetArraySize(json_member(left, "marks")),
                                         g_hash_table_size(right_marks));
    cJSON *described = similarity_describe(&pair, left, right);
    json_set(described, "matches", matches);
    return described;
}

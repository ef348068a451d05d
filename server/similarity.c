#include "server/similarity.h"

#include <math.h>

enum {
    /* Two nearly untouched starters would otherwise be wholly alike by one common line. */
    SMALLEST_DIVISOR = 10,
};

/* The positions in a mark. */
enum {
    MARK_HASH,
    MARK_FILE,
    MARK_FIRST_LINE,
    MARK_LAST_LINE,
};

struct pair {
    double similarity;
    guint shared;
    const cJSON *left, *right;
};

static int compare_hashes(const void *left, const void *right)
{
    guint64 first = *(const guint64 *)left, second = *(const guint64 *)right;
    return (first > second) - (first < second);
}

static GArray *parse_hashes(const char *list)
{
    GArray *hashes = g_array_new(false, false, sizeof(guint64));
    g_auto(GStrv) numbers = g_strsplit(list, ",", -1);
    for (char **number = numbers; *number; number++) {
        guint64 hash = g_ascii_strtoull(*number, NULL, 10);
        g_array_append_val(hashes, hash);
    }
    g_array_sort(hashes, compare_hashes);
    return hashes;
}

static guint count_shared(const GArray *left, const GArray *right)
{
    guint shared = 0;
    for (guint i = 0, j = 0; i < left->len && j < right->len;) {
        guint64 first = g_array_index(left, guint64, i), second = g_array_index(right, guint64, j);
        shared += first == second;
        i += first <= second;
        j += second <= first;
    }
    return shared;
}

/* The smaller side is the measure, so that padding a copy does not hide it. */
static double share_of(guint shared, guint left_count, guint right_count)
{
    return (double)shared / MAX(MIN(left_count, right_count), SMALLEST_DIVISOR);
}

static int compare_pairs(const void *left, const void *right)
{
    const struct pair *first = left, *second = right;
    if (first->similarity != second->similarity)
        return first->similarity < second->similarity ? 1 : -1;
    return (int)second->shared - (int)first->shared;
}

static void add_side(cJSON *described, const char *key, const cJSON *entrant)
{
    cJSON *side = cJSON_AddObjectToObject(described, key);
    json_set_text(side, "job", json_string(entrant, "job", ""));
    json_set_text(side, "name", json_string(entrant, "name", ""));
    if (json_member(entrant, "files"))
        json_set(side, "files", cJSON_Duplicate(json_member(entrant, "files"), true));
}

static cJSON *describe_pair(const struct pair *pair)
{
    cJSON *described = cJSON_CreateObject();
    cJSON_AddNumberToObject(described, "similarity", round(pair->similarity * 1000) / 1000);
    cJSON_AddNumberToObject(described, "shared", pair->shared);
    add_side(described, "left", pair->left);
    add_side(described, "right", pair->right);
    return described;
}

static void keep_best(GArray *pairs, size_t limit)
{
    g_array_sort(pairs, compare_pairs);
    g_array_set_size(pairs, MIN(pairs->len, limit));
}

cJSON *similarity_list_pairs(const cJSON *entrants, double least, size_t limit)
{
    g_autoptr(GPtrArray) sets = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GArray) pairs = g_array_new(false, false, sizeof(struct pair));
    const cJSON *left;
    cJSON_ArrayForEach (left, entrants) {
        GArray *own = parse_hashes(json_string(left, "hashes", ""));
        const cJSON *right = entrants->child;
        for (guint i = 0; i < sets->len; i++, right = right->next) {
            const GArray *other = sets->pdata[i];
            guint shared = count_shared(own, other);
            struct pair pair = {share_of(shared, own->len, other->len), shared, left, right};
            if (shared > 0 && pair.similarity >= least)
                g_array_append_val(pairs, pair);
        }
        g_ptr_array_add(sets, own);
        if (pairs->len > 2 * limit)
            keep_best(pairs, limit);
    }
    keep_best(pairs, limit);
    cJSON *described = cJSON_CreateArray();
    for (guint i = 0; i < pairs->len; i++)
        cJSON_AddItemToArray(described, describe_pair(&g_array_index(pairs, struct pair, i)));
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

    struct pair pair = {.left = left, .right = right};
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
    pair.similarity = share_of(pair.shared, cJSON_GetArraySize(json_member(left, "marks")),
                               g_hash_table_size(right_marks));
    cJSON *described = describe_pair(&pair);
    json_set(described, "matches", matches);
    return described;
}

#include "server/similarity/similarity.h"

/* The positions in a mark. */
enum {
    MARK_HASH,
    MARK_FILE,
    MARK_FIRST_LINE,
    MARK_LAST_LINE,
};

struct likeness similarity_describe(const struct similar_pair *pair, struct entrant *left,
                                    struct entrant *right)
{
    /* It is rounded down, so that only a whole copy is 1. */
    guint thousandths = pair->shared * 1000 / pair->divisor;
    return (struct likeness){thousandths / 1000.0, pair->shared, left, right};
}

static int mark_value(const cJSON *mark, int position)
{
    const cJSON *value = cJSON_GetArrayItem(mark, position);
    return value ? value->valueint : 0;
}

static struct source_span span_of(const struct entrant *entrant, const cJSON *mark)
{
    const cJSON *file = cJSON_GetArrayItem(entrant->files, mark_value(mark, MARK_FILE));
    return (struct source_span){file ? file->string : "", mark_value(mark, MARK_FIRST_LINE),
                                mark_value(mark, MARK_LAST_LINE)};
}

static bool continues(const struct source_span *earlier, struct source_span later)
{
    return g_str_equal(earlier->file, later.file) && later.first_line >= earlier->first_line &&
           later.first_line <= earlier->last_line + 1;
}

/* Spans that go on from the last match, on both sides, become part of it. */
static void add_match(struct source_match_list *matches, struct source_span left,
                      struct source_span right)
{
    struct source_match *last = matches->count > 0 ? matches->items[matches->count - 1] : NULL;
    if (last && continues(last->left, left) && continues(last->right, right)) {
        last->left->last_line = MAX(last->left->last_line, left.last_line);
        last->right->last_line = MAX(last->right->last_line, right.last_line);
    } else {
        LIST_ADD(*matches, source_match_copy(&(struct source_match){&left, &right}));
    }
}

struct source_comparison *similarity_compare(struct entrant *left, struct entrant *right)
{
    g_autoptr(GHashTable) right_marks = g_hash_table_new(g_double_hash, g_double_equal);
    const cJSON *mark;
    cJSON_ArrayForEach (mark, right->marks)
        if (mark->child)
            g_hash_table_insert(right_marks, &mark->child->valuedouble, (void *)mark);

    struct similar_pair pair = {0};
    cleanup_list(source_match) matches = {0};
    cJSON_ArrayForEach (mark, left->marks) {
        double hash = cJSON_GetNumberValue(cJSON_GetArrayItem(mark, MARK_HASH));
        const cJSON *twin = g_hash_table_lookup(right_marks, &hash);
        if (!twin)
            continue;
        add_match(&matches, span_of(left, mark), span_of(right, twin));
        pair.shared++;
    }
    pair.divisor =
        similar_pairs_divisor(cJSON_GetArraySize(left->marks), g_hash_table_size(right_marks));
    return source_comparison_copy(
        &(struct source_comparison){similarity_describe(&pair, left, right), matches});
}

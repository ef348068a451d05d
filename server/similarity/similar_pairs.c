#include "server/similarity/similar_pairs.h"

#include <stdbool.h>
#include <string.h>

enum {
    /* Two nearly untouched starters would otherwise be wholly alike by one common line. */
    SMALLEST_DIVISOR = 10,
    /* The rarity of a mark that only the two have. */
    FULL_RARITY = 1 << 20,
};

/* The entrants who have one mark, in rising order. */
struct holders {
    guint64 hash;
    GArray *entrants;
};

struct similar_pairs {
    GHashTable *holders; /* By their hash. */
    GPtrArray *entrants; /* For each, a GPtrArray of the holders of its marks. */
};

struct overlap {
    guint shared, rarity;
};

static void holders_free(void *data)
{
    g_autofree struct holders *holders = data;
    g_array_unref(holders->entrants);
}

similar_pairs *similar_pairs_new(void)
{
    similar_pairs *pairs = g_new(similar_pairs, 1);
    pairs->holders = g_hash_table_new_full(g_int64_hash, g_int64_equal, holders_free, NULL);
    pairs->entrants = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    return pairs;
}

void similar_pairs_free(similar_pairs *pairs)
{
    g_hash_table_unref(pairs->holders);
    g_ptr_array_unref(pairs->entrants);
    g_free(pairs);
}

void similar_pairs_add_entrant(similar_pairs *pairs, const GArray *hashes)
{
    GPtrArray *marks = g_ptr_array_sized_new(hashes->len);
    for (guint i = 0; i < hashes->len; i++) {
        guint64 hash = g_array_index(hashes, guint64, i);
        struct holders *holders = g_hash_table_lookup(pairs->holders, &hash);
        if (!holders) {
            holders = g_new(struct holders, 1);
            *holders = (struct holders){hash, g_array_new(false, false, sizeof(guint))};
            g_hash_table_add(pairs->holders, holders);
        }
        g_array_append_val(holders->entrants, pairs->entrants->len);
        g_ptr_array_add(marks, holders);
    }
    g_ptr_array_add(pairs->entrants, marks);
}

/* The smaller side is the measure, so that padding a copy does not hide it. */
guint similar_pairs_divisor(guint left_count, guint right_count)
{
    return MAX(MIN(left_count, right_count), SMALLEST_DIVISOR);
}

static int compare_falling(uint64_t first, uint64_t second)
{
    return (first < second) - (first > second);
}

static int compare_pairs(const void *left, const void *right)
{
    const struct similar_pair *first = left, *second = right;
    int order = compare_falling((uint64_t)first->shared * second->divisor,
                                (uint64_t)second->shared * first->divisor);
    order = order ?: compare_falling(first->rarity, second->rarity);
    order = order ?: compare_falling(second->right, first->right);
    return order ?: compare_falling(second->left, first->left);
}

/* Fills in what the entrant shares with each earlier one. */
static void measure_overlaps(const similar_pairs *pairs, guint entrant, struct overlap *overlaps)
{
    memset(overlaps, 0, entrant * sizeof *overlaps);
    const GPtrArray *marks = pairs->entrants->pdata[entrant];
    for (guint i = 0; i < marks->len; i++) {
        const GArray *holders = ((const struct holders *)marks->pdata[i])->entrants;
        guint rarity = FULL_RARITY / MAX(holders->len - 1, 1);
        for (const guint *other = &g_array_index(holders, guint, 0); *other < entrant; other++) {
            overlaps[*other].shared++;
            overlaps[*other].rarity += rarity;
        }
    }
}

static guint count_marks(const similar_pairs *pairs, guint entrant)
{
    return ((const GPtrArray *)pairs->entrants->pdata[entrant])->len;
}

static void keep_best(GArray *page, guint limit)
{
    g_array_sort(page, compare_pairs);
    g_array_set_size(page, MIN(page->len, limit));
}

/* Once the page has been full, its first `limit` pairs are in order. */
static void offer(GArray *page, const struct similar_pair *pair, guint limit)
{
    if (page->len >= limit &&
        compare_pairs(pair, &g_array_index(page, struct similar_pair, limit - 1)) > 0)
        return;
    g_array_append_vals(page, pair, 1);
    if (page->len == limit || page->len == 2 * limit)
        keep_best(page, limit);
}

GArray *similar_pairs_find(similar_pairs *pairs, struct similar_query query, int64_t *total)
{
    GArray *page = g_array_new(false, false, sizeof(struct similar_pair));
    g_autofree struct overlap *overlaps = g_new(struct overlap, pairs->entrants->len);
    *total = 0;
    for (guint right = 1; right < pairs->entrants->len; right++) {
        measure_overlaps(pairs, right, overlaps);
        for (guint left = 0; left < right; left++) {
            guint divisor =
                similar_pairs_divisor(count_marks(pairs, left), count_marks(pairs, right));
            struct similar_pair pair = {left, right, overlaps[left].shared, divisor,
                                        overlaps[left].rarity};
            if (pair.shared == 0 || (double)pair.shared / divisor < query.least)
                continue;
            ++*total;
            if (!query.after || compare_pairs(&pair, query.after) > 0)
                offer(page, &pair, query.limit);
        }
    }
    keep_best(page, query.limit);
    return page;
}

/* Ranks all pairs of entrants by the marks that they share, and gives one page of them. */
#ifndef SERVER_SIMILARITY_SIMILAR_PAIRS_H
#define SERVER_SIMILARITY_SIMILAR_PAIRS_H

#include <glib.h>
#include <stdint.h>

struct similar_pair {
    guint left, right; /* Entrants, by the order in which they were added. */
    guint shared;
    guint divisor;
    /*
     * Grows with the shared marks that few others have. Among pairs that are equally alike, it puts
     * two who copied from each other before the many pairs of a class that followed one tutorial.
     */
    guint rarity;
};

struct similar_query {
    double least;
    const struct similar_pair *after; /* The last of the page before, or NULL. */
    guint limit;
};

typedef struct similar_pairs similar_pairs;

similar_pairs *similar_pairs_new(void);
void similar_pairs_free(similar_pairs *pairs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(similar_pairs, similar_pairs_free)

/* Takes the hashes of one entrant's marks, as guint64. Each stands once. */
void similar_pairs_add_entrant(similar_pairs *pairs, const GArray *hashes);
/* Returns struct similar_pair, the most alike first. `total` counts those of all pages. */
GArray *similar_pairs_find(similar_pairs *pairs, struct similar_query query, int64_t *total);

/* What the shared marks of two entrants are measured against. */
guint similar_pairs_divisor(guint left_count, guint right_count);

#endif

#include "kernels/model/threads/loans.h"

#include <glib.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    HUGE_PAGE_BYTES = 2 << 20,
};

/* By the start of their home. NULL while nothing is lent. */
static GHashTable *loans;

/* The old addresses stay reserved, so that nothing else is mapped there meanwhile. */
static bool move_pages(struct range home, uint8_t *away)
{
    size_t bytes = range_bytes(home);
    if (mprotect(home.start, bytes, PROT_NONE) < 0)
        return false;
    bool moved = mremap(home.start, bytes, bytes, MREMAP_MAYMOVE | MREMAP_FIXED | MREMAP_DONTUNMAP,
                        away) == away;
    if (mprotect(moved ? away : home.start, bytes, PROT_READ | PROT_WRITE) < 0)
        g_error("cannot unprotect a kernel's memory");
    return moved;
}

static struct loan *lend(struct range home)
{
    home.end += -(uintptr_t)home.end % getpagesize();
    size_t reserved_bytes = range_bytes(home) + HUGE_PAGE_BYTES;
    uint8_t *reserved = mmap(NULL, reserved_bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (reserved == MAP_FAILED)
        return NULL;
    /* Huge pages move whole only by a multiple of their size. */
    uint8_t *away = reserved + ((uintptr_t)home.start - (uintptr_t)reserved) % HUGE_PAGE_BYTES;
    if (!move_pages(home, away)) {
        munmap(reserved, reserved_bytes);
        return NULL;
    }
    struct loan *loan = g_new(struct loan, 1);
    *loan = (struct loan){.home = home,
                          .shift = away - home.start,
                          .reserved = {reserved, reserved + reserved_bytes},
                          .writers.covered = home};
    return loan;
}

static void give_back(void *pointer)
{
    struct loan *loan = pointer;
    size_t bytes = range_bytes(loan->home);
    uint8_t *away = loan->home.start + loan->shift;
    if (mremap(away, bytes, bytes, MREMAP_MAYMOVE | MREMAP_FIXED, loan->home.start) == MAP_FAILED)
        g_error("cannot move a kernel's memory back");
    /* Another thread may already have mapped something where the pages were. */
    munmap(loan->reserved.start, away - loan->reserved.start);
    munmap(away + bytes, loan->reserved.end - (away + bytes));
    range_map_clear(&loan->writers);
    g_free(loan);
}

struct loan *loans_take(struct range home)
{
    if (!loans)
        loans = g_hash_table_new_full(NULL, NULL, NULL, give_back);
    struct loan *loan = g_hash_table_lookup(loans, home.start);
    if (!loan && (loan = lend(home)))
        g_hash_table_insert(loans, home.start, loan);
    return loan;
}

static bool is_written_by_others(const struct loan *loan, struct range range, unsigned core)
{
    for (struct piece piece = {0}; range_map_next(&loan->writers, range, &piece);)
        if (piece.value != 0 && piece.value != core + 1)
            return true;
    return false;
}

static void widen(struct range *hull, struct range range)
{
    if (range.start)
        *hull = hull->start ? range_hull(*hull, range) : range;
}

/* Cores mostly run one after another, so two hulls tell a core's own reads from the others'. */
static bool claim_to_read(struct loan *loan, struct range extent, unsigned core)
{
    if (core != loan->latest_reader) {
        widen(&loan->read_by_earlier, loan->read_by_latest);
        loan->read_by_latest = (struct range){0};
        loan->latest_reader = core;
    }
    widen(&loan->read_by_latest, extent);
    return !is_written_by_others(loan, extent, core);
}

static bool claim_to_write(struct loan *loan, struct range range, unsigned core)
{
    if (range_meets(range, loan->read_by_earlier) ||
        (core != loan->latest_reader && range_meets(range, loan->read_by_latest)) ||
        is_written_by_others(loan, range, core))
        return false;
    range_map_set(&loan->writers, range, core + 1);
    return true;
}

bool loan_claim(struct loan *loan, const struct operand *operand, unsigned core)
{
    if (!(operand->access & ACCESS_WRITE))
        return claim_to_read(loan, operand_extent(operand), core);
    for (struct span span = {0}; span_next(&span, operand, 1);)
        if (!claim_to_write(loan, operand_range(operand, &span), core))
            return false;
    return true;
}

static gboolean is_home_of(void *key, void *value, void *address)
{
    (void)key;
    const struct loan *loan = value;
    return range_holds(loan->home, (struct range){address, (uint8_t *)address + 1});
}

bool loans_hold(const void *address)
{
    return loans && g_hash_table_find(loans, is_home_of, (void *)address);
}

void loans_return_all(void)
{
    g_clear_pointer(&loans, g_hash_table_unref);
}

/* Plays random pools against the promises of server/schedule/turns.h. */
#include "server/schedule/turns.h"
#include "tests/unit/unit.h"

enum {
    USERS = 5,
    MOST_SLOTS = 6,
    STEPS = 2000,
    NOBODY = -1,
};

struct pool {
    struct turns *turns;
    struct vacancy vacancy;
    int slots[MOST_SLOTS]; /* The user whose job each one runs. */
    struct turn_standing standings[USERS];
    int queued[USERS];
    int64_t last_started[USERS];
    int64_t job_count;
    /* The jobs of the second user that have held a slot during the first one's wait. */
    int delays[USERS][USERS];
};

static void begin_wait(struct pool *pool, int user)
{
    for (int other = 0; other < USERS; other++)
        pool->delays[user][other] = pool->standings[other].running;
}

static void submit(struct pool *pool, int user)
{
    g_autofree char *id = g_strdup_printf("%" G_GINT64_FORMAT, ++pool->job_count);
    turns_set_standing(pool->turns, user, pool->standings[user]);
    turns_add(pool->turns, &(struct turn){.id = id, .number = pool->job_count, .user_id = user});
    if (pool->queued[user]++ == 0)
        begin_wait(pool, user);
}

static void start(struct pool *pool, int slot)
{
    const struct turn *turn = turns_pick(pool->turns, pool->vacancy);
    assert_true(turns_have_work(pool->turns, pool->vacancy) == (turn != NULL));
    for (int user = 0; !turn && user < USERS; user++)
        assert_int_equal(pool->queued[user], 0);
    if (!turn)
        return;
    int user = (int)turn->user_id;
    assert_true(turn->number > pool->last_started[user]);
    pool->last_started[user] = turn->number;
    turns_remove(pool->turns, turn->id);
    pool->slots[slot] = user;
    pool->queued[user]--;
    pool->standings[user].running++;
    turns_set_standing(pool->turns, user, pool->standings[user]);
    begin_wait(pool, user);
    for (int waiter = 0; waiter < USERS; waiter++)
        if (waiter != user && pool->queued[waiter] > 0)
            assert_true(++pool->delays[waiter][user] <= pool->vacancy.slot_count);
}

static void finish(struct pool *pool, int slot, double use)
{
    int user = pool->slots[slot];
    pool->slots[slot] = NOBODY;
    pool->standings[user].running--;
    pool->standings[user].use += use;
    turns_set_standing(pool->turns, user, pool->standings[user]);
    begin_wait(pool, user);
}

static const struct offer CPU_OFFER = {.backend = BACKEND_CPU,
                                       .socs = {(const char *[]){"Ascend910B1"}, 1}};

static void play(const struct offer *offer, int slot_count, guint32 seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    struct pool pool = {.turns = turns_new(MOST_SLOTS), .vacancy = {offer, 1, slot_count}};
    for (int slot = 0; slot < slot_count; slot++)
        pool.slots[slot] = NOBODY;
    /* User 0 floods the pool with jobs that cost nothing, and so is always the lightest. */
    for (int i = 0; i < 1000; i++)
        submit(&pool, 0);
    for (int step = 0; step < STEPS; step++) {
        int slot = g_rand_int_range(random, 0, slot_count);
        if (g_rand_int_range(random, 0, 5) == 0)
            submit(&pool, g_rand_int_range(random, 1, USERS));
        else if (pool.slots[slot] == NOBODY)
            start(&pool, slot);
        else
            finish(&pool, slot, pool.slots[slot] * g_rand_double(random));
    }
    turns_free(pool.turns);
}

UNIT_TEST(nobody_is_delayed_by_more_than_one_job_a_slot)
{
    const struct offer *offer = &CPU_OFFER;
    for (int slot_count = 1; slot_count <= MOST_SLOTS; slot_count++)
        for (guint32 seed = 0; seed < 10; seed++)
            play(offer, slot_count, seed);
}

static bool goes_before(const struct turn *job, const struct turn *other,
                        const struct turn_standing *standings)
{
    if (job->priority != other->priority)
        return job->priority > other->priority;
    return standings[job->user_id].use < standings[other->user_id].use;
}

/* With so many slots nobody stands back, and the rules come down to a plain search. */
UNIT_TEST(the_pick_is_the_least_user_of_the_highest_class_that_may_start)
{
    enum {
        JOBS = 300,
        OWNERS = 40,
        RUNNING_LIMIT = 2
    };
    const struct offer *offer = &CPU_OFFER;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    const enum backend_kind backends[] = {BACKEND_NONE, BACKEND_CPU, BACKEND_NPU};
    struct turns *turns = turns_new(RUNNING_LIMIT);
    struct turn_standing standings[OWNERS] = {0};
    struct turn jobs[JOBS];
    char ids[JOBS][8];
    for (int i = 0; i < JOBS; i++) {
        g_snprintf(ids[i], sizeof ids[i], "%d", i);
        jobs[i] = (struct turn){.id = ids[i],
                                .number = i,
                                .user_id = g_rand_int_range(random, 0, OWNERS),
                                .priority = g_rand_int_range(random, 0, 2),
                                .target.backend = backends[g_rand_int_range(random, 0, 3)]};
        turns_add(turns, &jobs[i]);
    }
    for (int step = 0; step < JOBS; step++) {
        int user = g_rand_int_range(random, 0, OWNERS);
        standings[user].running = g_rand_int_range(random, 0, RUNNING_LIMIT + 1);
        standings[user].use = g_rand_int_range(random, 0, 5);
        turns_set_standing(turns, user, standings[user]);
        const struct turn *best = NULL;
        for (const struct turn *job = jobs; job < jobs + JOBS; job++)
            if (turns_find(turns, job->id) && offer_meets(offer, job->target) &&
                standings[job->user_id].running < RUNNING_LIMIT &&
                (!best || goes_before(job, best, standings)))
                best = job;
        assert_ptr_equal(turns_pick(turns, (struct vacancy){offer, 1, JOBS}),
                         best ? turns_find(turns, best->id) : NULL);
        if (best)
            turns_remove(turns, best->id);
    }
    turns_free(turns);
}

UNIT_TEST(a_place_is_exact_in_a_short_queue_and_close_in_a_long_one)
{
    struct turns *turns = turns_new(1);
    for (int64_t number = 1; number <= 10000; number++) {
        g_autofree char *id = g_strdup_printf("%" G_GINT64_FORMAT, number);
        turns_add(turns, &(struct turn){.id = id, .number = number, .user_id = number});
        int64_t slack = number < 256 ? 0 : number / 100;
        assert_in_range(turns_place(turns, turns_find(turns, id)), number - slack, number + slack);
        assert_int_equal(turns_place(turns, turns_find(turns, "1")), 1);
    }
    turns_free(turns);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nobody_is_delayed_by_more_than_one_job_a_slot),
        cmocka_unit_test(the_pick_is_the_least_user_of_the_highest_class_that_may_start),
        cmocka_unit_test(a_place_is_exact_in_a_short_queue_and_close_in_a_long_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

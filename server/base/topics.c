#include "server/base/topics.h"

struct topics {
    GHashTable *sleepers; /* From a topic to a GQueue of struct sleeper, which is never empty. */
};

struct topics *topics_new(void)
{
    struct topics *topics = g_new(struct topics, 1);
    topics->sleepers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return topics;
}

void topics_free(struct topics *topics)
{
    g_hash_table_unref(topics->sleepers);
    g_free(topics);
}

void topics_add(struct topics *topics, const char *topic, struct sleeper *sleeper)
{
    GQueue *queue = g_hash_table_lookup(topics->sleepers, topic);
    if (!queue) {
        queue = g_new0(GQueue, 1);
        g_hash_table_insert(topics->sleepers, g_strdup(topic), queue);
    }
    sleeper->link.data = sleeper;
    sleeper->topic = g_strdup(topic);
    g_queue_push_tail_link(queue, &sleeper->link);
}

void topics_wake_sleeper(struct topics *topics, struct sleeper *sleeper)
{
    GQueue *queue = g_hash_table_lookup(topics->sleepers, sleeper->topic);
    g_queue_unlink(queue, &sleeper->link);
    if (g_queue_is_empty(queue))
        g_hash_table_remove(topics->sleepers, sleeper->topic);
    g_clear_pointer(&sleeper->topic, g_free);
    sleeper->wake(sleeper);
}

void topics_wake(struct topics *topics, const char *topic)
{
    GQueue *queue = g_hash_table_lookup(topics->sleepers, topic);
    for (guint left = queue ? queue->length : 0; left > 0; left--)
        topics_wake_sleeper(topics, g_queue_peek_head(queue));
}

bool topics_wake_one(struct topics *topics, const char *topic)
{
    GQueue *queue = g_hash_table_lookup(topics->sleepers, topic);
    if (!queue)
        return false;
    topics_wake_sleeper(topics, g_queue_peek_head(queue));
    return true;
}

void topics_wake_user(struct topics *topics, int64_t user_id)
{
    g_autoptr(GPtrArray) theirs = g_ptr_array_new();
    GHashTableIter queues;
    g_hash_table_iter_init(&queues, topics->sleepers);
    for (GQueue *queue; g_hash_table_iter_next(&queues, NULL, (void **)&queue);) {
        for (const GList *link = queue->head; link; link = link->next) {
            struct sleeper *sleeper = link->data;
            if (sleeper->user_id == user_id)
                g_ptr_array_add(theirs, sleeper);
        }
    }
    for (guint i = 0; i < theirs->len; i++)
        topics_wake_sleeper(topics, theirs->pdata[i]);
}

void topics_wake_all(struct topics *topics)
{
    g_autoptr(GList) names = g_hash_table_get_keys(topics->sleepers);
    for (const GList *name = names; name; name = name->next)
        topics_wake(topics, name->data);
}

/*
 * TQue. EnQue raises a flag that DeQue waits for, and FreeTensor raises one that the next
 * AllocTensor of that buffer waits for.
 */
#include "kernels/model/api/handles.h"
#include "kernels/model/api/sync.h"
#include "kernels/model/machine/report.h"

static struct call begin(struct npu_site site, const char *name, const struct npu_queue *queue)
{
    struct call call = call_within(site, name);
    handles_require(&call, queue->producer < NPU_PIPE_ALL && queue->consumer < NPU_PIPE_ALL &&
                               queue->depth <= NPU_QUEUE_CAPACITY &&
                               queue->buffer_count <= NPU_QUEUE_CAPACITY &&
                               queue->head < NPU_QUEUE_CAPACITY && queue->length <= queue->depth);
    return call;
}

static void set_state(struct buffer *buffer, enum buffer_state state, struct npu_site site)
{
    if (buffer->state != BUFFER_UNQUEUED)
        buffer->state = state;
    buffer->state_site = site;
}

static void check_buffer_count(struct core *core, struct npu_site site, uint32_t count)
{
    if (count == 0 || count > NPU_QUEUE_CAPACITY)
        REPORT_AND_STOP(core, site, FINDING_QUEUE_MISUSE,
                        "A queue takes 1 to %d buffers, not %u. The count comes before the size.",
                        "队列的缓冲区个数应为 1 到 %d，而不是 %u。个数参数在大小参数之前。",
                        NPU_QUEUE_CAPACITY, count);
}

static void add_free_buffer(struct core *core, struct npu_queue *queue, uint16_t buffer)
{
    queue->buffers[queue->buffer_count++] = buffer;
    core_buffer(core, buffer)->state = BUFFER_FREE;
}

void npu_queue_init(struct npu_site site, struct npu_queue *queue, uint16_t pool,
                    enum npu_memory memory, uint32_t buffer_count, uint32_t bytes)
{
    struct core *core = begin(site, "InitBuffer", queue).core;
    check_buffer_count(core, site, buffer_count);
    queue->buffer_count = queue->next_buffer = queue->head = queue->length = 0;
    for (uint32_t i = 0; i < buffer_count; i++)
        add_free_buffer(core, queue, npu_buffer_create(site, pool, memory, bytes));
}

void npu_queue_place(struct npu_site site, struct npu_queue *queue, enum npu_memory memory,
                     uint32_t offset, uint32_t bytes)
{
    struct core *core = begin(site, "InitBufHandle", queue).core;
    check_buffer_count(core, site, queue->buffer_count + 1);
    add_free_buffer(core, queue, npu_buffer_place(site, memory, offset, bytes));
}

/* Buffers rotate, so the search starts after the one last taken. Returns -1 if none is free. */
static int find_idle_buffer(const struct core *core, const struct npu_queue *queue)
{
    for (int step = 0; step < queue->buffer_count; step++) {
        int position = (queue->next_buffer + step) % queue->buffer_count;
        const struct buffer *buffer = core_buffer(core, queue->buffers[position]);
        if (buffer && buffer->state == BUFFER_FREE)
            return position;
    }
    return -1;
}

bool npu_queue_has_idle_buffer(struct npu_site site, const struct npu_queue *queue)
{
    return find_idle_buffer(begin(site, "HasIdleBuffer", queue).core, queue) >= 0;
}

static void wait_until_freed(struct core *core, struct npu_site site, struct buffer *buffer)
{
    if (buffer->was_freed)
        sync_wait_flag(core, site, buffer->freed);
    buffer->was_freed = false;
}

void npu_queue_free_events(struct npu_site site, struct npu_queue *queue)
{
    struct core *core = begin(site, "FreeAllEvent", queue).core;
    for (int i = 0; i < queue->buffer_count; i++)
        if (core_buffer(core, queue->buffers[i]))
            wait_until_freed(core, site, core_buffer(core, queue->buffers[i]));
}

/* A card goes by the tensor's own handle, so this works, but with the flags of the wrong queue. */
static void warn_if_foreign(struct core *core, struct npu_site site, const struct npu_queue *queue,
                            uint16_t buffer, const char *call)
{
    for (int i = 0; i < queue->buffer_count; i++)
        if (queue->buffers[i] == buffer)
            return;
    REPORT(core, site, FINDING_QUEUE_MISUSE, SEVERITY_WARNING,
           "%s is given a tensor of another queue or buffer, from line %d. Call it on the queue "
           "whose AllocTensor gave the tensor.",
           "%s 的 Tensor 属于第 %d 行分配的另一个队列或缓冲区。"
           "请在通过 AllocTensor 得到该 Tensor 的那个队列上调用。",
           call, core_buffer(core, buffer)->site.line);
}

uint16_t npu_queue_alloc(struct npu_site site, struct npu_queue *queue)
{
    struct core *core = begin(site, "AllocTensor", queue).core;
    if (queue->buffer_count == 0)
        REPORT_AND_STOP(core, site, FINDING_QUEUE_MISUSE,
                        "AllocTensor is called on a queue that was never given to InitBuffer.",
                        "AllocTensor 所用的队列没有经过 InitBuffer 初始化。");
    int position = find_idle_buffer(core, queue);
    if (position < 0)
        REPORT_AND_STOP(core, site, FINDING_QUEUE_MISUSE,
                        "AllocTensor finds all %d buffers of its queue in use, and a card would "
                        "hang. Call FreeTensor when a tensor is no longer needed.",
                        "AllocTensor 时队列的 %d 个缓冲区都在使用中，在卡上会卡死。"
                        "Tensor 用完后请调用 FreeTensor。",
                        queue->buffer_count);
    queue->next_buffer = (position + 1) % queue->buffer_count;
    struct buffer *buffer = core_buffer(core, queue->buffers[position]);
    set_state(buffer, BUFFER_HELD, site);
    uint8_t held = ++core->usage.held_buffers[queue->producer][queue->consumer];
    uint8_t *most = &core->usage.most_held_buffers[queue->producer][queue->consumer];
    *most = MAX(*most, held);
    wait_until_freed(core, site, buffer);
    return queue->buffers[position];
}

void npu_queue_push(struct npu_site site, struct npu_queue *queue, uint16_t buffer,
                    enum npu_pipe producer, enum npu_pipe consumer)
{
    struct core *core = begin(site, "EnQue", queue).core;
    struct buffer *pushed = core_buffer(core, buffer);
    if (!pushed)
        REPORT_AND_STOP(core, site, FINDING_QUEUE_MISUSE,
                        "EnQue is given a tensor that did not come from AllocTensor.",
                        "EnQue 的 Tensor 不是由 AllocTensor 得到的。");
    if (pushed->state == BUFFER_ENQUEUED)
        REPORT_AND_STOP(core, site, FINDING_QUEUE_MISUSE,
                        "This tensor is still in a queue from line %d. Each EnQue needs one DeQue.",
                        "这个 Tensor 已在第 %d 行入队且尚未出队。每次 EnQue 应对应一次 DeQue。",
                        pushed->state_site.line);
    if (queue->length >= queue->depth)
        REPORT_AND_STOP(core, site, FINDING_QUEUE_MISUSE,
                        "EnQue finds its queue of depth %d full. Call DeQue first, or declare a "
                        "deeper queue.",
                        "EnQue 时深度为 %d 的队列已满。请先调用 DeQue，或加大队列深度。",
                        queue->depth);
    warn_if_foreign(core, site, queue, buffer, "EnQue");
    queue->waiting[(queue->head + queue->length++) % NPU_QUEUE_CAPACITY] = buffer;
    set_state(pushed, BUFFER_ENQUEUED, site);
    pushed->filled = (struct flag){.from = producer, .to = consumer, .buffer = buffer};
    sync_set_flag(core, site, pushed->filled);
}

uint16_t npu_queue_pop(struct npu_site site, struct npu_queue *queue)
{
    struct call call = begin(site, "DeQue", queue);
    struct core *core = call.core;
    if (queue->length == 0)
        REPORT_AND_STOP(core, site, FINDING_QUEUE_MISUSE,
                        "DeQue finds its queue empty. Each DeQue needs an EnQue on the same queue "
                        "before it.",
                        "DeQue 时队列为空。每次 DeQue 之前都应对同一队列调用 EnQue。");
    uint16_t number = queue->waiting[queue->head];
    queue->head = (queue->head + 1) % NPU_QUEUE_CAPACITY;
    queue->length--;
    struct buffer *buffer = core_buffer(core, number);
    handles_require(&call, buffer && buffer->filled.buffer == number);
    g_assert(buffer);
    /* Some working kernels free a tensor straight after they enqueue it. */
    if (buffer->state == BUFFER_ENQUEUED)
        set_state(buffer, BUFFER_HELD, site);
    sync_wait_flag(core, site, buffer->filled);
    return number;
}

void npu_queue_free(struct npu_site site, struct npu_queue *queue, uint16_t buffer)
{
    struct core *core = begin(site, "FreeTensor", queue).core;
    struct buffer *freed = core_buffer(core, buffer);
    if (!freed || freed->state == BUFFER_UNQUEUED || freed->state == BUFFER_FREE) {
        REPORT(core, site, FINDING_QUEUE_MISUSE, SEVERITY_WARNING,
               "FreeTensor is given a tensor that is already free or came from no queue. "
               "Free each tensor from AllocTensor once.",
               "FreeTensor 的 Tensor 已经释放过，或不属于任何队列。"
               "每个由 AllocTensor 得到的 Tensor 只应释放一次。");
        return;
    }
    warn_if_foreign(core, site, queue, buffer, "FreeTensor");
    set_state(freed, BUFFER_FREE, site);
    uint8_t *held = &core->usage.held_buffers[queue->producer][queue->consumer];
    *held -= *held > 0;
    freed->was_freed = true;
    freed->freed = (struct flag){
        .from = queue->consumer, .to = queue->producer, .buffer = buffer, .frees_buffer = true};
    sync_set_flag(core, site, freed->freed);
}

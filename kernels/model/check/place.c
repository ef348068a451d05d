#include "kernels/model/check/place.h"

static struct place describe(struct range range, struct range owner, const char *english,
                             const char *chinese)
{
    struct place place;
    ptrdiff_t first = range.start - owner.start, last = range.end - owner.start - 1;
    g_snprintf(place.en, sizeof place.en, "bytes %td to %td of %s (%zu bytes)", first, last,
               english, range_bytes(owner));
    g_snprintf(place.zh, sizeof place.zh, "%s（共 %zu 字节）的第 %td 到 %td 字节", chinese,
               range_bytes(owner), first, last);
    return place;
}

struct place place_in_tensor(const struct global_tensor *tensor, struct range range)
{
    g_autofree char *chinese = g_strdup_printf("全局内存中的 %.64s", tensor->region.name);
    g_autofree char *english = g_strdup_printf("%.64s in global memory", tensor->region.name);
    return describe(range, tensor->range, english, chinese);
}

struct place place_of(const struct step *step, const struct footprint *footprint,
                      struct range range)
{
    if (footprint->tensor)
        return place_in_tensor(footprint->tensor, range);
    enum npu_memory memory = footprint->operand->tensor.memory;
    const char *name = memory_name(memory);
    if (!footprint->buffer) {
        const struct local_memory *local = &step->core->memories[memory];
        struct range whole = {local->base, local->base + local->size};
        g_autofree char *spaced = g_strconcat(" ", name, NULL);
        return describe(range, memory == NPU_GLOBAL ? footprint->extent : whole, name, spaced);
    }
    int line = footprint->buffer->site.line;
    g_autofree char *english = g_strdup_printf("the %s buffer from line %d", name, line);
    g_autofree char *chinese = g_strdup_printf("第 %d 行分配的 %s 缓冲区", line, name);
    return describe(range, footprint->bounds, english, chinese);
}

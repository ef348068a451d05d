/* printf, DumpTensor and assertions, in the forms that a card prints. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "common/dtype.h"
#include "kernels/model/api/handles.h"
#include "kernels/model/launch/issue.h"
#include "kernels/model/machine/report.h"

enum {
    VALUES_PER_LINE = 30,
    RANK_LIMIT = 8,
};

/* The format is the kernel's own, cut down to one conversion whose type is known. */
#pragma GCC diagnostic ignored "-Wformat-nonliteral"

/* `flags` runs from the percent sign to the precision. Arguments carry their types, as on a card.
 */
static void print_argument(const char *flags, char conversion, bool is_long,
                           const struct npu_print_argument *argument)
{
    bool is_real = argument->kind == NPU_PRINT_FLOAT;
    bool is_pointer = argument->kind == NPU_PRINT_POINTER;
    long long integer = is_real      ? (long long)argument->real
                        : is_pointer ? (intptr_t)argument->pointer
                                     : argument->integer;
    bool wants_integer = strchr("diuxXo", conversion);
    g_autofree char *format =
        g_strdup_printf("%s%s%c", flags, wants_integer ? "ll" : "", conversion);
    if (strchr("uxXo", conversion) && !is_long && integer < 0 && integer >= INT32_MIN)
        printf(format, (long long)(uint32_t)integer);
    else if (wants_integer)
        printf(format, integer);
    else if (strchr("fFeEgG", conversion))
        printf(format, is_real ? argument->real : (double)integer);
    else if (conversion == 's')
        printf(format, is_pointer && argument->pointer ? argument->pointer : "");
    else if (conversion == 'c')
        printf(format, (int)integer);
    else
        printf("%#llx", integer);
}

void npu_print(const char *format, const struct npu_print_argument *arguments, size_t count)
{
    struct call call = {scheduler_core(), .name = "printf"};
    const struct core *core = call.core;
    handles_check_text(&call, format);
    instruction_check(call.core, &(struct instruction){.operation = NPU_OP_DumpTensor});
    printf("[%s Block %u/%u] ", core->is_vector ? "AIV" : "AIC", core_block_index(core),
           core->launch->blocks * core_sub_block_count(core));
    while (*format) {
        size_t flags_length = 1 + strspn(format + 1, "-+ #0123456789.");
        size_t length = flags_length + strspn(format + flags_length, "hlzjt");
        if (format[0] != '%' || format[1] == '%' || !format[length] || count == 0) {
            putchar(*format);
            format += format[0] == '%' && format[1] == '%' ? 2 : 1;
            continue;
        }
        g_autofree char *flags = g_strndup(format, flags_length);
        if (format[length] == 's' && arguments->pointer)
            handles_check_text(&call, arguments->pointer);
        print_argument(flags, format[length], length > flags_length, arguments++);
        count--;
        format += length + 1;
    }
}

static void print_value(const struct dtype_traits *type, const uint8_t *element)
{
    int64_t whole;
    if (type->is_float)
        printf("%f", dtype_load(type->dtype, element));
    else if (type->size < sizeof whole)
        printf("%.0f", dtype_load(type->dtype, element));
    else
        printf(type->is_signed ? "%" PRId64 : "%" PRIu64,
               *(int64_t *)memcpy(&whole, element, sizeof whole));
}

static void print_flat(const struct dtype_traits *type, const uint8_t *data, uint32_t count)
{
    putchar('[');
    for (uint32_t i = 0; i < count; i++) {
        print_value(type, data + (size_t)i * type->size);
        if (i + 1 < count)
            fputs(i > 0 && i % VALUES_PER_LINE == 0 ? ",\n" : ", ", stdout);
    }
    putchar(']');
}

/* Places that the shape has beyond `count` show a dash. */
static void print_nested(const struct dtype_traits *type, const uint8_t *data, uint32_t count,
                         const uint32_t *shape, size_t rank, uint32_t *position)
{
    putchar('[');
    for (uint32_t i = 0; i < shape[0]; i++) {
        if (i > 0)
            fputs(rank > 1 ? ",\n" : ",", stdout);
        if (rank > 1)
            print_nested(type, data, count, shape + 1, rank - 1, position);
        else if (*position < count)
            print_value(type, data + (size_t)(*position)++ * type->size);
        else
            putchar('-');
    }
    putchar(']');
}

/* Returns the type of the elements, or NULL if this core has nothing to show. */
static const struct dtype_traits *read_to_show(struct core *core, struct npu_site site,
                                               const struct npu_tensor *tensor, uint32_t count)
{
    struct call call = call_begin(site, "DumpTensor");
    handles_check_tensor(&call, tensor);
    const struct dtype_traits *type = dtype_traits(tensor->dtype);
    if (tensor->element_bits == 4)
        npu_report_unsupported("DumpTensor of int4b_t");
    bool is_global = tensor->memory == NPU_GLOBAL;
    if (!type || !(is_global || (tensor->memory == NPU_UB ? core->is_vector : core->is_cube)))
        return NULL;
    npu_pipe_barrier(site, NPU_PIPE_ALL);
    instruction_issue(core, &(struct instruction){NPU_OP_DumpTensor,
                                                  NPU_PIPE_S,
                                                  site,
                                                  {operand_of_elements(tensor, ACCESS_READ, count)},
                                                  .operand_count = 1});
    return type;
}

void npu_dump(struct npu_site site, const struct npu_tensor *tensor, uint32_t label, uint32_t count,
              const uint32_t *shape, size_t rank)
{
    struct core *core = scheduler_core();
    const struct dtype_traits *type = read_to_show(core, site, tensor, count);
    if (!type)
        return;
    struct call call = {core, site, "DumpTensor"};
    handles_require(&call, rank <= RANK_LIMIT);
    REQUIRE_RANGE(&call, DUMP_BYTES, (int64_t)count * type->size);
    REQUIRE(&call, DUMP_MEMORY, tensor->memory <= NPU_L1 || tensor->memory == NPU_L0C, 0);
    bool is_global = tensor->memory == NPU_GLOBAL;
    uintptr_t base = is_global ? 0 : (uintptr_t)core->memories[tensor->memory].base;
    printf("DumpTensor: desc=%u, addr=%" PRIxPTR ", data_type=%s, position=%s, dump_size=%u\n",
           label, (uintptr_t)tensor->address - base, type->name, memory_name(tensor->memory),
           count);
    if (rank > 0)
        print_nested(type, tensor->address, count, shape, rank, &(uint32_t){0});
    else
        print_flat(type, tensor->address, count);
    putchar('\n');
}

void npu_print_blocks(struct npu_site site, const struct npu_tensor *tensor, uint32_t count)
{
    const struct dtype_traits *type = read_to_show(scheduler_core(), site, tensor, count);
    if (!type)
        return;
    uint32_t per_line = BLOCK_BYTES / type->size;
    for (uint32_t i = 0; i < count; i++) {
        if (i % per_line == 0)
            printf("%04u:", i);
        putchar(' ');
        print_value(type, tensor->address + (size_t)i * type->size);
        if ((i + 1) % per_line == 0 || i + 1 == count)
            putchar('\n');
    }
}

void npu_assertion_failed(struct npu_site site, const char *condition)
{
    unsigned block = core_block_index(call_within(site, "assert").core);
    struct message message;
    if (condition) {
        printf("[ASSERT] %s:%d: Assertion `%s' failed.\n", site.file, site.line, condition);
        MESSAGE_SET(&message, "The assertion `%s` failed in block %u.",
                    "断言 `%s` 在 block %u 中不成立。", condition, block);
    } else {
        MESSAGE_SET(&message, "The kernel called Trap in block %u.",
                    "核函数在 block %u 中调用了 Trap。", block);
    }
    report_crash(site, &message);
    scheduler_stop();
}

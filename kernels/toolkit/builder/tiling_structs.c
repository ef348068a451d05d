#include "kernels/toolkit/builder/tiling_structs.h"

#include <string.h>

#include "kernels/toolkit/source/names.h"

struct printer {
    GString *code;
    GHashTable *printed; /* The names of the structs so far. */
};

static bool print_struct(struct printer *printer, const struct tiling_field *layout);

/* A nested struct is printed at once, and so comes before the one that holds it. */
static bool print_field(struct printer *printer, GString *fields, const struct tiling_field *field)
{
    const char *name = field->name, *type = field->class_name;
    const struct dtype_traits *scalar = dtype_traits((int)field->dtype);
    if (!name_is_identifier(name) || (type ? !print_struct(printer, field) : !scalar))
        return false;
    g_string_append_printf(fields, "    %s %s", type ? type : scalar->kernel_name, name);
    if (field->count > 0)
        g_string_append_printf(fields, "[%" G_GINT64_FORMAT "]", field->count);
    g_string_append(fields, ";\n");
    return true;
}

static bool print_struct(struct printer *printer, const struct tiling_field *layout)
{
    const char *name = layout->class_name ?: "";
    if (!name_is_identifier(name))
        return false;
    if (!g_hash_table_add(printer->printed, (char *)name))
        return true;
    g_autoptr(GString) fields = g_string_new(NULL);
    FOR_EACH (field, layout->fields)
        if (!print_field(printer, fields, field))
            return false;
    g_string_append_printf(printer->code, "struct alignas(8) %s {\n%s};\n", name, fields->str);
    return true;
}

/* A class is registered for `Op`, or for one tiling key as `Op_<key>`. */
static bool belongs_to(const char *registered_for, const char *op_type)
{
    if (!g_str_has_prefix(registered_for, op_type))
        return false;
    const char *key = registered_for + strlen(op_type);
    return !*key || (*key == '_' && g_ascii_isdigit(key[1]));
}

int tiling_structs_print(GString *code, struct tiling_field_list layouts,
                         const struct op_description *op)
{
    g_autoptr(GHashTable) printed = g_hash_table_new(g_str_hash, g_str_equal);
    /* kernel_operator.h has the structs of the high-level calls. */
#define NPU_TILING(name, fields) g_hash_table_add(printed, #name);
#include "kernels/toolkit/include/npupool/tilings.def"
#undef NPU_TILING
    g_hash_table_add(printed, "TCubeTiling");
    struct printer printer = {code, printed};
    const char *default_struct = NULL;
    FOR_EACH (layout, layouts) {
        if (!belongs_to(layout->name, op->name))
            continue;
        if (!print_struct(&printer, layout))
            return REFUSE(&op->place, "The names in the tiling data of %s must be C identifiers.",
                          "%s 的 Tiling 数据中的名称必须是合法的 C 标识符。", op->name);
        if (!default_struct || g_str_equal(layout->name, op->name))
            default_struct = layout->class_name;
    }
    if (default_struct)
        g_string_append_printf(code, "using RegisteredTilingDataOfThisOperator = %s;\n",
                               default_struct);
    return 0;
}

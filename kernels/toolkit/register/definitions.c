/*
 * Collects operators' definitions and tiling layouts in one JSON document. They arrive from static
 * constructors, which the loader runs one at a time.
 */
#include <glib.h>
#include <math.h>

#include "common/json.h"
#include "kernels/toolkit/include/npupool/registry.h"

/* The tiling classes that this thread is describing, innermost first. */
static _Thread_local GSList *open_layouts;

static cJSON *document(void)
{
    static cJSON *root;
    if (!root)
        root = cJSON_CreateObject();
    return root;
}

static cJSON *append_named(cJSON *parent, const char *list, const char *name)
{
    cJSON *members = json_member(parent, list);
    cJSON *child = cJSON_CreateObject();
    json_set_text(child, "name", name);
    cJSON_AddItemToArray(members ? members : cJSON_AddArrayToObject(parent, list), child);
    return child;
}

struct npu_node *npu_node_child(struct npu_node *parent, const char *list, const char *name)
{
    cJSON *child;
    cJSON_ArrayForEach (child, json_member((cJSON *)parent, list))
        if (g_strcmp0(json_string(child, "name", NULL), name) == 0)
            return (struct npu_node *)child;
    return (struct npu_node *)append_named((cJSON *)parent, list, name);
}

struct npu_node *npu_definition(const char *op_type)
{
    return npu_node_child((struct npu_node *)document(), "operators", op_type);
}

void npu_node_set_text(struct npu_node *node, const char *key, const char *text)
{
    json_set_text((cJSON *)node, key, text);
}

/* JSON has no infinity, so a record reads one from a text. */
static cJSON *make_number(double number)
{
    if (isfinite(number))
        return cJSON_CreateNumber(number);
    return json_text(isnan(number) ? "nan" : number > 0 ? "inf" : "-inf");
}

void npu_node_set_number(struct npu_node *node, const char *key, double number)
{
    json_set((cJSON *)node, key, make_number(number));
}

void npu_node_clear_list(struct npu_node *node, const char *key)
{
    json_set((cJSON *)node, key, cJSON_CreateArray());
}

void npu_node_append_number(struct npu_node *node, const char *key, double number)
{
    cJSON_AddItemToArray(json_member((cJSON *)node, key), make_number(number));
}

void npu_node_merge(struct npu_node *node, const struct npu_node *other)
{
    const cJSON *member;
    cJSON_ArrayForEach (member, (const cJSON *)other)
        json_set((cJSON *)node, member->string, cJSON_Duplicate(member, true));
}

struct npu_node *npu_node_new(void)
{
    return (struct npu_node *)cJSON_CreateObject();
}

void npu_node_free(struct npu_node *node)
{
    cJSON_Delete((cJSON *)node);
}

static void open_layout(cJSON *layout, const char *class_name)
{
    json_set_text(layout, "class", class_name);
    open_layouts = g_slist_prepend(open_layouts, layout);
}

void npu_layout_begin(const char *op_type, const char *class_name)
{
    open_layout(append_named(document(), "layouts", op_type), class_name);
}

void npu_layout_begin_nested(const char *name, const char *class_name)
{
    if (open_layouts)
        open_layout(append_named(open_layouts->data, "fields", name), class_name);
}

void npu_layout_add_field(const char *name, int dtype, size_t count)
{
    if (!open_layouts)
        return;
    cJSON *field = append_named(open_layouts->data, "fields", name);
    cJSON_AddNumberToObject(field, "dtype", dtype);
    cJSON_AddNumberToObject(field, "count", (double)count);
}

void npu_layout_end(void)
{
    open_layouts = g_slist_delete_link(open_layouts, open_layouts);
}

char *npu_definitions_print(void)
{
    return json_print(document());
}

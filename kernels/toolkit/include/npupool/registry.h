/* Where an operator's host code leaves its functions, definition and tiling layouts as it loads. */
#ifndef NPUPOOL_REGISTRY_H
#define NPUPOOL_REGISTRY_H

#include "context.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef uint32_t (*npu_context_function)(struct npu_context *context);

struct npu_implementation {
    npu_context_function tiling;
    npu_context_function tiling_parse;
    npu_context_function infer_shape, infer_data_type;
    void *(*compile_info_new)(void);
    void (*compile_info_free)(void *compile_info);
};

/* Returns the operator's entry, which is empty at first and lasts as long as the process. */
struct npu_implementation *npu_implementation_of(const char *op_type);
/* Loads a package's host library. Returns NULL, or the loader's complaint. */
const char *npu_load_host_library(const char *path);

/* Definitions are the JSON of kernels/toolkit/description/. A node is one of its objects. */
struct npu_node;

struct npu_node *npu_definition(const char *op_type);
/* Returns the member of the list that has this name, and adds it first if there is none. */
struct npu_node *npu_node_child(struct npu_node *parent, const char *list, const char *name);
void npu_node_set_text(struct npu_node *node, const char *key, const char *text);
void npu_node_set_number(struct npu_node *node, const char *key, double number);
void npu_node_clear_list(struct npu_node *node, const char *key);
void npu_node_append_number(struct npu_node *node, const char *key, double number);
void npu_node_merge(struct npu_node *node, const struct npu_node *other);
/* Makes a node that belongs to no definition until it is merged into one. */
struct npu_node *npu_node_new(void);
void npu_node_free(struct npu_node *node);

/*
 * A tiling class describes itself while one object of it is constructed between `begin` and `end`.
 * At any other time the calls that its members make do nothing. A `count` of 0 is a scalar.
 */
void npu_layout_begin(const char *op_type, const char *class_name);
void npu_layout_add_field(const char *name, int dtype, size_t count);
void npu_layout_begin_nested(const char *name, const char *class_name);
void npu_layout_end(void);

/* Returns {"operators": […], "layouts": […]}, for free. */
char *npu_definitions_print(void);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif

/*
 * Checks what op_host registered, and makes of it the description that the rest of the builder and
 * the aclnn executor work from:
 *
 *   {name, file, line, soc, vendor, kernel_file, function, strict_formats, launch_when_empty,
 *    inputs: [{name, dtypes, formats, optional, dynamic, in_place, version, …}], outputs: […],
 *    attributes: [{name, type, optional, default, version}], kernels: [{path, keys}]}
 *
 * `dtypes`, `formats` and `kernels` have one entry for each variant; kernels_plan adds the last.
 * Only a template kernel has `keys`, and a variant whose types the model lacks has no `path`.
 * Names in a description are identifiers, and so are safe in generated code.
 */
#ifndef TOOLKIT_BUILDER_DEFINITION_H
#define TOOLKIT_BUILDER_DEFINITION_H

#include "kernels/toolkit/builder/build.h"

enum {
    DEFINITION_VERSION_LIMIT = 99,
    DEFINITION_FORMAT_ND = 2,
};

/* Sets `operators` from `registered`. */
int definitions_check(struct build *build);

int definition_variant_count(const cJSON *definition);
/* `list` is "dtypes" or "formats". */
int definition_variant_value(const cJSON *tensor, const char *list, int variant);
/* Returns the inputs and then the outputs, which stay the definition's. */
GPtrArray *definition_tensors(const cJSON *definition);
/* Returns the entry of a list that has this name, or NULL. */
cJSON *definition_find(const cJSON *list, const char *name);

/* variants.c: gives each tensor `dtypes` and `formats` of one length. */
int variants_expand(cJSON *definition);

#endif

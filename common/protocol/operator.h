#ifndef COMMON_PROTOCOL_OPERATOR_H
#define COMMON_PROTOCOL_OPERATOR_H

#include "common/dtype.h"

#define DECLARATIONS "common/protocol/operator.def"
#include "common/record/declare.h"

/*
 * Reads an entry as people write it for msopgen, where a list of one type or format may be a bare
 * text, and one text may hold several with commas.
 */
struct operator_definition *operator_definition_read(const cJSON *entry);
/* Returns the tensor's type in one variant, or NULL. */
const struct dtype_traits *operator_tensor_traits(const struct operator_tensor *tensor,
                                                  size_t variant);

/* Takes each spelling that msopgen does, in any case. Gives ATTRIBUTE_NONE for any other. */
enum attribute_kind attribute_kind_parse(const char *spelling);
const char *attribute_other_name(enum attribute_kind kind);
/* Returns the method of OpAttrDef that declares it. */
const char *attribute_method(enum attribute_kind kind);
/* Returns the C type in which the aclnn call takes the attribute, or NULL if no problem can pass
 * it. */
const char *attribute_parameter(enum attribute_kind kind);
/* The kind must be one that a problem can pass. */
bool attribute_takes(enum attribute_kind kind, const cJSON *value);

#endif

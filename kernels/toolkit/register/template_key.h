/* How template arguments are packed, which the registry and the builder must agree on. */
#ifndef TOOLKIT_REGISTER_TEMPLATE_KEY_H
#define TOOLKIT_REGISTER_TEMPLATE_KEY_H

#include "common/json.h"

/*
 * `parameters` is a definition's `template`: [{name, kind, bits, values}]. Fields pack from bit 0,
 * and a UINT stores its index among the values. Returns UINT64_MAX if the arguments do not fit.
 */
uint64_t template_key_pack(const cJSON *parameters, const uint64_t *arguments, size_t count);

#endif

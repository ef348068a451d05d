/* Registers a definition when its library loads. */
#ifndef REGISTER_OP_DEF_REGISTRY_H
#define REGISTER_OP_DEF_REGISTRY_H

#include "register/op_def.h"

#define OP_ADD(opType, ...) static opType npupool_definition_##opType(#opType)

#define REGISTER_OP_AICORE_CONFIG(opType, soc, configure)                                          \
    static ops::OpAICoreDef npupool_config_##opType##_##soc =                                      \
        ops::OpAICoreDef(#opType).AddConfig(#soc, (configure)())

#endif

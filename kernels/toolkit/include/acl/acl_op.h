/* AscendCL's attributes and models of an operator that is called by its name. */
#ifndef ACL_ACL_OP_H
#define ACL_ACL_OP_H

#include "acl_base.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef struct aclopAttr aclopAttr;

typedef enum aclopEngineType {
    ACL_ENGINE_SYS,
    ACL_ENGINE_AICORE,
    ACL_ENGINE_VECTOR,
} aclopEngineType;

aclopAttr *aclopCreateAttr(void);
void aclopDestroyAttr(const aclopAttr *attr);

aclError aclopSetAttrBool(aclopAttr *attr, const char *name, uint8_t value);
aclError aclopSetAttrInt(aclopAttr *attr, const char *name, int64_t value);
aclError aclopSetAttrFloat(aclopAttr *attr, const char *name, float value);
aclError aclopSetAttrString(aclopAttr *attr, const char *name, const char *value);
aclError aclopSetAttrDataType(aclopAttr *attr, const char *name, aclDataType value);
aclError aclopSetAttrListBool(aclopAttr *attr, const char *name, int count, const uint8_t *values);
aclError aclopSetAttrListInt(aclopAttr *attr, const char *name, int count, const int64_t *values);
aclError aclopSetAttrListFloat(aclopAttr *attr, const char *name, int count, const float *values);

/* Loads the single-operator models that atc has made, and runs a call that one of them allows. */
aclError aclopSetModelDir(const char *modelDir);
aclError aclopExecuteV2(const char *opType, int numInputs, aclTensorDesc *inputDesc[],
                        aclDataBuffer *inputs[], int numOutputs, aclTensorDesc *outputDesc[],
                        aclDataBuffer *outputs[], aclopAttr *attr, aclrtStream stream);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif

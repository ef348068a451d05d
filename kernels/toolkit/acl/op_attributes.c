#include "kernels/toolkit/acl/op_attributes.h"

#include <string.h>

#include "kernels/toolkit/acl/status.h"

static void attribute_free(void *attribute)
{
    g_free(((struct op_attribute *)attribute)->values);
    g_free(attribute);
}

aclopAttr *aclopCreateAttr(void)
{
    aclopAttr *attr = g_new(aclopAttr, 1);
    attr->by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, attribute_free);
    return attr;
}

void aclopDestroyAttr(const aclopAttr *attr)
{
    if (attr)
        g_hash_table_unref(attr->by_name);
    g_free((aclopAttr *)attr);
}

static aclError set(aclopAttr *attr, const char *name, enum attribute_kind type, const void *values,
                    int count, size_t size)
{
    if (!attr || !name || count < 0 || (count > 0 && !values))
        return STATUS_FAIL(ACL_ERROR_INVALID_PARAM, "An attribute needs a name and a value.",
                           "属性需要名称和值。");
    struct op_attribute attribute = {type, count, g_memdup2(values, count * size)};
    g_hash_table_insert(attr->by_name, g_strdup(name), g_memdup2(&attribute, sizeof attribute));
    return ACL_SUCCESS;
}

aclError aclopSetAttrBool(aclopAttr *attr, const char *name, uint8_t value)
{
    return set(attr, name, ATTRIBUTE_BOOL, &(bool){value}, 1, sizeof(bool));
}

aclError aclopSetAttrInt(aclopAttr *attr, const char *name, int64_t value)
{
    return set(attr, name, ATTRIBUTE_INT, &value, 1, sizeof value);
}

aclError aclopSetAttrFloat(aclopAttr *attr, const char *name, float value)
{
    return set(attr, name, ATTRIBUTE_FLOAT, &(double){value}, 1, sizeof(double));
}

aclError aclopSetAttrString(aclopAttr *attr, const char *name, const char *value)
{
    return set(attr, name, ATTRIBUTE_STRING, value, 1, value ? strlen(value) + 1 : 0);
}

aclError aclopSetAttrDataType(aclopAttr *attr, const char *name, aclDataType value)
{
    return aclopSetAttrInt(attr, name, value);
}

aclError aclopSetAttrListBool(aclopAttr *attr, const char *name, int count, const uint8_t *values)
{
    g_autofree bool *truths = values && count > 0 ? g_new(bool, count) : NULL;
    for (int i = 0; truths && i < count; i++)
        truths[i] = values[i];
    return set(attr, name, ATTRIBUTE_LIST_BOOL, truths, count, sizeof *truths);
}

aclError aclopSetAttrListInt(aclopAttr *attr, const char *name, int count, const int64_t *values)
{
    return set(attr, name, ATTRIBUTE_LIST_INT, values, count, sizeof *values);
}

aclError aclopSetAttrListFloat(aclopAttr *attr, const char *name, int count, const float *values)
{
    return set(attr, name, ATTRIBUTE_LIST_FLOAT, values, count, sizeof *values);
}

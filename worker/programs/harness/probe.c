/* Tells whether a chip works, with none of a learner's code: it copies bytes there and back. */
#include <string.h>

#include "worker/programs/harness/acl.h"

enum {
    PATTERN_BYTES = 4096,
};

static enum harness_status copy_there_and_back(const struct acl *acl)
{
    unsigned char sent[PATTERN_BYTES];
    unsigned char received[PATTERN_BYTES] = {0};
    for (size_t i = 0; i < sizeof sent; i++)
        sent[i] = (unsigned char)i;
    void *memory = NULL;
    int code = acl->aclrtMalloc(&memory, sizeof sent, ACL_MEM_MALLOC_HUGE_FIRST);
    if (code == ACL_SUCCESS)
        code = acl->aclrtMemcpy(memory, sizeof sent, sent, sizeof sent, ACL_MEMCPY_HOST_TO_DEVICE);
    if (code == ACL_SUCCESS)
        code = acl->aclrtMemcpy(received, sizeof received, memory, sizeof sent,
                                ACL_MEMCPY_DEVICE_TO_HOST);
    if (code != ACL_SUCCESS)
        return acl_fail(acl, HARNESS_BROKEN, "Copying to the device and back", code);
    if (memcmp(sent, received, sizeof sent) != 0)
        return harness_fail(HARNESS_BROKEN, "The device's memory gave back other bytes.");
    return HARNESS_DONE;
}

int main(void)
{
    struct acl acl;
    enum harness_status status = acl_open(&acl);
    if (status != HARNESS_DONE)
        return status;
    status = copy_there_and_back(&acl);
    acl_close(&acl);
    return status;
}

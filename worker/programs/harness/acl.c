#include "worker/programs/harness/acl.h"

#include <dlfcn.h>

static bool load_functions(struct acl *acl)
{
    if (!dlopen("libascendcl.so", RTLD_NOW | RTLD_GLOBAL) ||
        !dlopen("libnnopbase.so", RTLD_NOW | RTLD_GLOBAL))
        return false;
#define LOAD(name)                                                                                 \
    acl->name = dlsym(RTLD_DEFAULT, #name);                                                        \
    if (!acl->name)                                                                                \
        return false;
    ACL_FUNCTIONS(LOAD)
#undef LOAD
    return true;
}

enum harness_status acl_open(struct acl *acl)
{
    if (!load_functions(acl))
        return harness_fail(HARNESS_BROKEN, "%s", dlerror());
    int code = acl->aclInit(NULL);
    if (code == ACL_SUCCESS)
        code = acl->aclrtSetDevice(0);
    if (code == ACL_SUCCESS)
        code = acl->aclrtCreateStream(&acl->stream);
    return code == ACL_SUCCESS ? HARNESS_DONE
                               : acl_fail(acl, HARNESS_BROKEN, "Opening the device", code);
}

void acl_close(struct acl *acl)
{
    acl->aclrtDestroyStream(acl->stream);
    acl->aclrtResetDevice(0);
    acl->aclFinalize();
}

enum harness_status acl_fail(const struct acl *acl, enum harness_status status, const char *call,
                             int code)
{
    const char *explanation = acl->aclGetRecentErrMsg();
    return harness_fail(status, "%s: error %d. %s", call, code, explanation ? explanation : "");
}

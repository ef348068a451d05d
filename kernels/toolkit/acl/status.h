/* The runtime's form of the error convention: a status, and a text for aclGetRecentErrMsg. */
#ifndef TOOLKIT_ACL_STATUS_H
#define TOOLKIT_ACL_STATUS_H

#include "common/message.h"
#include "kernels/toolkit/include/npupool/runtime.h"

#define STATUS_FAIL(status, english, chinese, ...)                                                 \
    __extension__({                                                                                \
        struct message reason;                                                                     \
        MESSAGE_SET(&reason, english, chinese, ##__VA_ARGS__);                                     \
        npu_runtime_fail(status, message_localized(&reason));                                      \
        (status);                                                                                  \
    })

#define STATUS_NULL_ARGUMENT(status)                                                               \
    STATUS_FAIL(status, "%s was given a null pointer.", "%s 的参数是空指针。", __func__)

#endif

/* Logging and argument checks for a hand-written aclnn API. */
#ifndef OPDEV_CHECKS_H
#define OPDEV_CHECKS_H

#include "npupool/runtime.h"
#include "opdev/values.h"

namespace npupool
{

/* The caller can also fetch the text with aclGetRecentErrMsg. */
inline void log_api_error(const char *file, int line, aclnnStatus status, const char *format, ...)
{
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    std::vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    npu_runtime_fail(status, text);
    if (is_logged(LogLevel::Error))
        log_line("ERROR", file, line, "aclnn " + std::to_string(status), "%s", text);
}

} // namespace npupool

namespace op
{

inline bool CheckType(DataType type, const std::initializer_list<DataType> &types)
{
    return std::find(types.begin(), types.end(), type) != types.end();
}

} // namespace op

/* Unlike their namesakes for tiling functions, these take no subject. */
#undef OP_LOGD
#undef OP_LOGI
#undef OP_LOGW
#undef OP_LOGE
#define OP_LOGD(...) NPUPOOL_LOG(Debug, "DEBUG", "aclnn", __VA_ARGS__)
#define OP_LOGI(...) NPUPOOL_LOG(Info, "INFO", "aclnn", __VA_ARGS__)
#define OP_LOGW(...) NPUPOOL_LOG(Warning, "WARNING", "aclnn", __VA_ARGS__)
#define OP_LOGE(status, ...) ::npupool::log_api_error(__FILE__, __LINE__, status, __VA_ARGS__)

#define OP_CHECK(condition, log, action)                                                           \
    if (!(condition)) {                                                                            \
        log;                                                                                       \
        action;                                                                                    \
    }
#define CHECK_RET(condition, result)                                                               \
    OP_CHECK(condition, OP_LOGD("%s failed", #condition), return result)
#define CHECK_COND(condition, status, ...)                                                         \
    OP_CHECK(condition, OP_LOGE(status, __VA_ARGS__), return status)

#define OP_CHECK_NULL(pointer, action)                                                             \
    OP_CHECK((pointer) != nullptr, OP_LOGE(ACLNN_ERR_PARAM_NULLPTR, "%s is null.", #pointer),      \
             action)
#define OP_CHECK_COMM_INPUT(workspaceSize, executor)                                               \
    OP_CHECK_NULL(workspaceSize, return ACLNN_ERR_PARAM_NULLPTR)                                   \
    OP_CHECK_NULL(executor, return ACLNN_ERR_PARAM_NULLPTR)

#define NPUPOOL_CHECK_TENSOR(tensor, condition, action)                                            \
    OP_CHECK(condition,                                                                            \
             OP_LOGE(ACLNN_ERR_PARAM_INVALID, "%s, which is %s %s, fails %s.", #tensor,            \
                     op::ToString((tensor)->GetDataType()).GetString(),                            \
                     op::ToString((tensor)->GetViewShape()).GetString(), #condition),              \
             action)
#define OP_CHECK_DTYPE_NOT_SUPPORT(tensor, types, action)                                          \
    NPUPOOL_CHECK_TENSOR(tensor, op::CheckType((tensor)->GetDataType(), types), action)
#define OP_CHECK_DTYPE_NOT_MATCH(tensor, type, action)                                             \
    NPUPOOL_CHECK_TENSOR(tensor, (tensor)->GetDataType() == (type), action)
#define OP_CHECK_DTYPE_NOT_SAME(tensor, other, action)                                             \
    OP_CHECK_DTYPE_NOT_MATCH(tensor, (other)->GetDataType(), action)
#define OP_CHECK_SHAPE_NOT_EQUAL_WITH_EXPECTED_SIZE(tensor, shape, action)                         \
    NPUPOOL_CHECK_TENSOR(tensor, (tensor)->GetViewShape() == (shape), action)
#define OP_CHECK_SHAPE_NOT_EQUAL(tensor, other, action)                                            \
    OP_CHECK_SHAPE_NOT_EQUAL_WITH_EXPECTED_SIZE(tensor, (other)->GetViewShape(), action)

#define NPUPOOL_CHECK_RANK(tensor, relation, rank, action)                                         \
    NPUPOOL_CHECK_TENSOR(tensor, (tensor)->GetViewShape().GetDimNum() relation size_t(rank), action)
#define OP_CHECK_WRONG_DIMENSION(tensor, rank, action) NPUPOOL_CHECK_RANK(tensor, ==, rank, action)
#define OP_CHECK_MAX_DIM(tensor, rank, action) NPUPOOL_CHECK_RANK(tensor, <=, rank, action)
#define OP_CHECK_MIN_DIM(tensor, rank, action) NPUPOOL_CHECK_RANK(tensor, >=, rank, action)

#endif

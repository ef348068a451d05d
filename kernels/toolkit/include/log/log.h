/* Logging and checks for the host code of the operator repositories. */
#ifndef LOG_LOG_H
#define LOG_LOG_H

#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <sstream>
#include <string>

#include "exe_graph/runtime/tiling_context.h"
#include "graph/utils/type_utils.h"

/* Operators name it without `std::`. */
using std::string;

namespace npupool
{

enum class LogLevel {
    Debug,
    Info,
    Warning,
    Error,
};

/* A message is about a name, or about a context's node. */
inline std::string log_subject(const std::string &name)
{
    return name;
}

inline std::string log_subject(const npu_context *context)
{
    return context ? context->node_name : "nil";
}

inline bool is_logged(LogLevel level)
{
    const char *least = std::getenv("ASCEND_GLOBAL_LOG_LEVEL");
    return level >= (least ? LogLevel(std::atoi(least)) : LogLevel::Error);
}

inline void log_line(const char *label, const char *file, int line, const std::string &subject,
                     const char *format = "", ...)
{
    std::fprintf(stderr, "[%s] [%s:%d] %s: ", label, file, line, subject.c_str());
    va_list arguments;
    va_start(arguments, format);
    std::vfprintf(stderr, format, arguments);
    va_end(arguments);
    std::fputc('\n', stderr);
}

template <typename... Details>
std::string log_details(const Details &...details)
{
    std::ostringstream text;
    ((text << " [" << details << "]"), ...);
    return text.str();
}

} // namespace npupool

namespace Ops::Base
{

inline std::string ToString(const gert::Shape &shape)
{
    std::string text = "[";
    for (size_t i = 0; i < shape.GetDimNum(); i++)
        text += (i ? ", " : "") + std::to_string(shape.GetDim(i));
    return text + "]";
}

inline std::string ToString(ge::DataType type)
{
    return ge::TypeUtils::DataTypeToSerialString(type);
}

inline std::string ToString(ge::Format format)
{
    return ge::TypeUtils::FormatToSerialString(format);
}

} // namespace Ops::Base

#define NPUPOOL_LOG(level, label, subject, ...)                                                    \
    do {                                                                                           \
        if (::npupool::is_logged(::npupool::LogLevel::level))                                      \
            ::npupool::log_line(label, __FILE__, __LINE__, ::npupool::log_subject(subject),        \
                                ##__VA_ARGS__);                                                    \
    } while (0)

#define OP_LOGD(...) NPUPOOL_LOG(Debug, "DEBUG", __VA_ARGS__)
#define OP_LOGI(...) NPUPOOL_LOG(Info, "INFO", __VA_ARGS__)
#define OP_LOGW(...) NPUPOOL_LOG(Warning, "WARNING", __VA_ARGS__)
#define OP_LOGE(...) NPUPOOL_LOG(Error, "ERROR", __VA_ARGS__)
#define OP_LOGE_WITHOUT_REPORT OP_LOGE

/* The details are a parameter's name, what it is, and what it should be or why. */
#define NPUPOOL_LOG_INVALID(what, subject, ...)                                                    \
    OP_LOGE(subject, "invalid " what ":%s", ::npupool::log_details(__VA_ARGS__).c_str())
#define OP_LOGE_FOR_INVALID_VALUE(...) NPUPOOL_LOG_INVALID("value", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_VALUE_WITH_REASON OP_LOGE_FOR_INVALID_VALUE
#define OP_LOGE_FOR_INVALID_VALUES_WITH_REASON OP_LOGE_FOR_INVALID_VALUE
#define OP_LOGE_FOR_INVALID_SHAPE(...) NPUPOOL_LOG_INVALID("shape", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPE_WITH_REASON OP_LOGE_FOR_INVALID_SHAPE
#define OP_LOGE_FOR_INVALID_SHAPES_WITH_REASON OP_LOGE_FOR_INVALID_SHAPE
#define OP_LOGE_FOR_INVALID_SHAPEDIM(...) NPUPOOL_LOG_INVALID("rank", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIM_WITH_REASON OP_LOGE_FOR_INVALID_SHAPEDIM
#define OP_LOGE_FOR_INVALID_SHAPEDIMS_WITH_REASON OP_LOGE_FOR_INVALID_SHAPEDIM
#define OP_LOGE_FOR_INVALID_SHAPESIZE(...) NPUPOOL_LOG_INVALID("size", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZE_WITH_REASON OP_LOGE_FOR_INVALID_SHAPESIZE
#define OP_LOGE_FOR_INVALID_SHAPESIZES_WITH_REASON OP_LOGE_FOR_INVALID_SHAPESIZE
#define OP_LOGE_FOR_INVALID_DTYPE(...) NPUPOOL_LOG_INVALID("type", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_DTYPE_WITH_REASON OP_LOGE_FOR_INVALID_DTYPE
#define OP_LOGE_FOR_INVALID_DTYPES_WITH_REASON OP_LOGE_FOR_INVALID_DTYPE
#define OP_LOGE_FOR_INVALID_FORMAT(...) NPUPOOL_LOG_INVALID("format", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_FORMAT_WITH_REASON OP_LOGE_FOR_INVALID_FORMAT
#define OP_LOGE_FOR_INVALID_FORMATS_WITH_REASON OP_LOGE_FOR_INVALID_FORMAT
#define OP_LOGE_FOR_INVALID_CONFIG(...) NPUPOOL_LOG_INVALID("setting", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_CONFIG_WITH_REASON OP_LOGE_FOR_INVALID_CONFIG
#define OP_LOGE_FOR_INVALID_CONFIGS_WITH_REASON OP_LOGE_FOR_INVALID_CONFIG
#define OP_LOGE_FOR_INVALID_LISTSIZE(...) NPUPOOL_LOG_INVALID("length", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_ATTR_SIZE OP_LOGE_FOR_INVALID_LISTSIZE

#define OP_CHECK_IF(condition, log, action)                                                        \
    do {                                                                                           \
        if (condition) {                                                                           \
            log;                                                                                   \
            action;                                                                                \
        }                                                                                          \
    } while (0)

#define OP_CHECK_NULL_WITH_CONTEXT(context, pointer)                                               \
    OP_CHECK_IF((pointer) == nullptr, OP_LOGE(context, "%s is null", #pointer),                    \
                return ge::GRAPH_FAILED)

#endif

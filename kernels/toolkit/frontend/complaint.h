/* The front end's own errors, in the form that editors and the worker read from compilers. */
#ifndef TOOLKIT_FRONTEND_COMPLAINT_H
#define TOOLKIT_FRONTEND_COMPLAINT_H

#include <string>

/* A "%0" in either text stands for a name. */
struct Complaint {
    const char *english, *chinese;
};

struct Place {
    std::string file;
    unsigned line = 0;
};

void complain(const Place &place, const Complaint &complaint, const std::string &name = "");

inline constexpr Complaint CALLS_HOST = {
    "device code calls '%0', which is a host function. Mark a function of your own __aicore__, and "
    "use the Ascend C API in place of a library",
    "Device 侧代码调用了 Host 侧函数 %0。自己写的函数请加上 __aicore__，库函数请改用 Ascend C 接口",
};
/* The worker gives the verdict `unsupported` for these words. */
inline constexpr Complaint UNSUPPORTED = {
    "the CPU model does not support '%0'",
    "CPU 模型暂不支持 %0",
};

#endif

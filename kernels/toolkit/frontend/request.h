/* What one run of npu-cc is asked for, and the sides from which it reads a source. */
#ifndef TOOLKIT_FRONTEND_REQUEST_H
#define TOOLKIT_FRONTEND_REQUEST_H

#include <string>
#include <vector>

extern "C" {
#include "common/protocol/soc.h"
}

/* Each side has its own macros, and compiles its own functions. */
enum class Side {
    HOST,
    VECTOR, /* Also the one core of a chip that has no separate cube cores. */
    CUBE,
    LENIENT, /* The vendor's `cpu` mode: all of the source at once, as ordinary C++. */
};

inline bool is_device(Side side)
{
    return side == Side::VECTOR || side == Side::CUBE;
}

struct Request {
    std::string source, output;
    std::string include_folder; /* The toolkit's, with no link in its path. */
    const soc *chip = SOCS;
    std::vector<std::string> flags; /* For clang. */
    std::vector<std::string> forbidden_calls;
    std::string launcher_folder; /* Where to write aclrtlaunch_*.h, if anywhere. */
    bool is_lenient = false;
    bool is_operator = false; /* The source is a framework project's kernel, with no host side. */
    bool syncs_manually = false;
    bool precompiles = false;

    bool keeps_variables() const;
};

#endif

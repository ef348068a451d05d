/* What one side's reading of a source leaves: LLVM code, and all that is needed of its
 * declarations. */
#ifndef TOOLKIT_FRONTEND_UNIT_H
#define TOOLKIT_FRONTEND_UNIT_H

#include <llvm/IR/InstrTypes.h>
#include <llvm/IR/Module.h>
#include <optional>

#include "kernels/toolkit/frontend/request.h"
#include <npupool/program.h>

struct Parameter {
    std::string name;
    uint64_t size;
    bool is_pointer;
    std::string number_type; /* As C spells it. Empty for anything but a built-in number. */
    llvm::Type *number = nullptr;
};

/* What a kernel's code says of the cores that run it. */
struct CoreUse {
    std::optional<npu_kernel_kind> declared;
    std::vector<npu_keyed_kind> keyed;
    bool multiplies = false;        /* With the cube unit's own calls. */
    bool asks_for_products = false; /* Of the cube core, from a vector core's Matmul. */
    bool uses_vector_unit = false;
};

struct Kernel {
    std::string name;
    std::string spelling; /* With its scope and template arguments. The sides know it by this. */
    bool is_instance = false;
    std::vector<Parameter> parameters;
    llvm::Function *function = nullptr;
    llvm::Function *entry = nullptr; /* Reads the arguments and calls it. The host has none. */
    CoreUse cores;
};

struct Unit {
    Side side;
    std::unique_ptr<llvm::Module> module;
    std::vector<Kernel> kernels;
    std::vector<llvm::Function *> callbacks; /* That the model may call. */
    bool tells_cores_apart = false; /* So the other kind of core needs a reading of its own. */
    bool names_vector_memory = false;
    bool calls_other_sources = false;
    unsigned workspace_from_end = 0;
};

/* The attributes that the module's functions get from their declarations. */
#define UNIT_IS_USERS "npu-users"
#define UNIT_IS_DEVICE "npu-device"         /* It is marked __aicore__. */
#define UNIT_IS_MODEL_CALL "npu-model-call" /* The model defines it. */
#define UNIT_FORBIDDEN_NAME "npu-forbidden"
#define UNIT_KIND "npu-kind" /* A kernel's qualifier, as the number of an npu_kernel_kind. */

#endif

#include "kernels/toolkit/frontend/survey.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Support/FileSystem.h>

#include <npupool/address_spaces.h>

using namespace llvm;

namespace
{

constexpr Complaint RECURSION = {
    "'%0' is called from within itself, and device code cannot recurse. Use a loop",
    "%0 被递归调用，而 Device 侧代码不支持递归。请改用循环"};
constexpr Complaint BFLOAT_CONVERSION = {
    "this chip's scalar unit cannot convert to or from bfloat16_t. Use ToFloat and ToBfloat16, or Cast on a tensor",
    "此芯片的标量单元不支持与 bfloat16_t 互相转换。请使用 ToFloat 和 ToBfloat16，或对 Tensor 使用 Cast"};
constexpr Complaint CUBE_MEMORY = {
    "the scalar unit reaches only __gm__ and __ubuf__. Copy the data there first",
    "标量单元只能访问 __gm__ 和 __ubuf__。请先把数据搬运过去"};
constexpr Complaint VARIABLE_LENGTH = {
    "an array in device code needs a constant length. Give it the greatest that it can have, or use a TBuf",
    "Device 侧数组的长度必须是常量。请按最大长度定义，或改用 TBuf"};
constexpr Complaint UNDEFINED = {
    "'%0' is declared, but this source has no definition of it for the device",
    "%0 只有声明，此源文件中没有它在 Device 侧的定义"};
constexpr Complaint FORBIDDEN = {
    "This problem forbids the built-in %0. Compute it with other calls.",
    "本题禁止使用内置的 %0，请用其他接口实现。"};
constexpr Complaint NOT_FOR_DEVICE = {"device code cannot use '%0'", "Device 侧代码不能使用 %0"};

std::string name_of(const Value &value)
{
    std::string name = demangle(value.getName());
    return name.substr(0, name.find('('));
}

/* One that computes from its operands alone, or whose accesses confine.cpp follows. */
bool is_harmless(const IntrinsicInst &call)
{
    return call.doesNotAccessMemory() || isa<MemIntrinsic>(call) || call.isAssumeLikeIntrinsic() ||
           is_contained({Intrinsic::trap, Intrinsic::debugtrap, Intrinsic::prefetch},
                        call.getIntrinsicID());
}

bool converts_bfloat(const Instruction &instruction)
{
    return isa<CastInst>(instruction) && !isa<BitCastInst>(instruction) &&
           (instruction.getType()->isBFloatTy() ||
            instruction.getOperand(0)->getType()->isBFloatTy());
}

class Survey
{
public:
    Survey(Unit &surveyed, const Request &asked) : unit(surveyed), request(asked) {}

    DenseSet<const GlobalValue *> reached;
    bool has_refused = false;

    CoreUse start_at(GlobalValue &root)
    {
        cores = {};
        followed.clear();
        follow(root, {{request.source}, false});
        return cores;
    }

private:
    /* The latest line of the user's on the way here. */
    struct Trail {
        Place place;
        bool is_direct;
    };

    Unit &unit;
    const Request &request;
    CoreUse cores;
    DenseSet<const Constant *> followed;
    DenseSet<const Function *> callers;

    void refuse(const Place &place, const Complaint &complaint, const std::string &name = "")
    {
        if (!is_device(unit.side) || has_refused)
            return;
        complain(place, complaint, name);
        has_refused = true;
    }

    void follow_declaration(const GlobalValue &value, const Place &place)
    {
        const auto *function = dyn_cast<Function>(&value);
        if (function && function->hasFnAttribute(UNIT_IS_MODEL_CALL)) {
            cores.uses_vector_unit |= function->getName() == "npu_vector";
            return;
        }
        bool is_for_device = function ? function->hasFnAttribute(UNIT_IS_DEVICE)
                                      : value.getAddressSpace() == NPU_SPACE_GM;
        if (is_for_device && !request.is_operator)
            unit.calls_other_sources = true;
        else
            refuse(place, function && !is_for_device ? CALLS_HOST : UNDEFINED, name_of(value));
    }

    void follow(Constant &value, const Trail &trail)
    {
        auto *function = dyn_cast<Function>(&value);
        if (function && trail.is_direct && function->hasFnAttribute(UNIT_FORBIDDEN_NAME))
            refuse(trail.place, FORBIDDEN,
                   function->getFnAttribute(UNIT_FORBIDDEN_NAME).getValueAsString().str());
        if (isa<ConstantData>(value) || !followed.insert(&value).second)
            return;
        if (isa<GlobalAlias, GlobalIFunc, BlockAddress>(value))
            return refuse(trail.place, NOT_FOR_DEVICE, name_of(value));
        if (auto *global = dyn_cast<GlobalValue>(&value)) {
            reached.insert(global);
            if (global->isDeclaration() && !(function && function->isIntrinsic()))
                return follow_declaration(*global, trail.place);
        }
        if (function)
            return follow_body(*function, trail.place);
        for (Value *part : value.operands())
            follow(*cast<Constant>(part), trail);
    }

    void follow_body(Function &function, const Place &caller)
    {
        if (Attribute kind = function.getFnAttribute(UNIT_KIND); kind.isValid())
            cores.declared = npu_kernel_kind(kind.getValueAsString()[0] - '0');
        bool is_users = function.hasFnAttribute(UNIT_IS_USERS);
        callers.insert(&function);
        for (Instruction &instruction : instructions(function)) {
            Trail trail = {is_users && instruction.getDebugLoc() ? place_of(instruction) : caller,
                           is_users};
            examine(instruction, trail);
            for (Value *operand : instruction.operands())
                if (auto *constant = dyn_cast<Constant>(operand))
                    follow(*constant, trail);
        }
        callers.erase(&function);
    }

    /* These two calls are notes for the compiler: see ascendc/kernel_type.h. */
    void read_note(const CallBase &call, StringRef name)
    {
        auto number = [&](unsigned index) {
            const auto *constant = dyn_cast<ConstantInt>(call.getArgOperand(index));
            return constant ? constant->getZExtValue() : 0;
        };
        if (name == "npu_note_cube_use")
            (number(0) ? cores.asks_for_products : cores.multiplies) = true;
        else if (name == "npu_note_kind" && number(1))
            cores.keyed.push_back({number(2), number(0)});
        else if (name == "npu_note_kind")
            cores.declared = npu_kernel_kind(number(0));
    }

    void examine_call(const CallBase &call, const Place &place)
    {
        const auto *callee = dyn_cast<Function>(call.getCalledOperand());
        const auto *assembly = dyn_cast<InlineAsm>(call.getCalledOperand());
        const auto *intrinsic = dyn_cast<IntrinsicInst>(&call);
        if (assembly && (!assembly->getAsmString().empty() || !call.getType()->isVoidTy()))
            refuse(place, UNSUPPORTED, "inline assembly");
        if (!callee)
            return;
        if (intrinsic && intrinsic->getIntrinsicID() == Intrinsic::stacksave)
            refuse(place, VARIABLE_LENGTH);
        else if (intrinsic ? !is_harmless(*intrinsic) : !survey_call_fits(call, *callee))
            refuse(place, NOT_FOR_DEVICE, name_of(*callee));
        else if (callers.contains(callee))
            refuse(place, RECURSION, name_of(*callee));
        else if (callee->hasFnAttribute(UNIT_IS_MODEL_CALL))
            read_note(call, callee->getName());
    }

    void examine(const Instruction &instruction, const Trail &trail)
    {
        const Value *address = getLoadStorePointerOperand(&instruction);
        const auto *variable = dyn_cast<AllocaInst>(&instruction);
        if (address && address->getType()->getPointerAddressSpace() > NPU_SPACE_UB)
            refuse(trail.place, CUBE_MEMORY);
        else if (variable && !variable->isStaticAlloca())
            refuse(trail.place, VARIABLE_LENGTH);
        else if (isa<VAArgInst, IndirectBrInst, CallBrInst, InvokeInst>(instruction))
            refuse(trail.place, NOT_FOR_DEVICE, instruction.getOpcodeName());
        else if (trail.is_direct && request.chip->family->core != SOC_CORE_950 &&
                 converts_bfloat(instruction))
            refuse(trail.place, BFLOAT_CONVERSION);
        else if (const auto *call = dyn_cast<CallBase>(&instruction))
            examine_call(*call, trail.place);
    }
};

/* Another source may use it, as after `bisheng -dc`. */
bool is_exported(const GlobalValue &value, const Unit &unit)
{
    const auto *function = dyn_cast<Function>(&value);
    if (value.isDeclaration() || !(value.hasExternalLinkage() || value.hasWeakODRLinkage()))
        return false;
    if (!function)
        return value.getAddressSpace() == NPU_SPACE_GM;
    return function->hasFnAttribute(UNIT_IS_DEVICE) &&
           none_of(unit.kernels, [&](const Kernel &kernel) { return kernel.function == function; });
}

void keep_only(Module &module, const DenseSet<const GlobalValue *> &kept)
{
    std::vector<GlobalValue *> needless;
    for (GlobalValue &value : module.global_values())
        if (!kept.contains(&value))
            needless.push_back(&value);
    for (GlobalValue *value : needless)
        value->replaceAllUsesWith(PoisonValue::get(value->getType()));
    for (GlobalValue *value : needless)
        value->eraseFromParent();
    module.setModuleInlineAsm("");
}

void erase_notes(Module &module)
{
    for (const char *name : {"npu_note_cube_use", "npu_note_kind"})
        if (Function *note = module.getFunction(name))
            for (User *call : make_early_inc_range(note->users()))
                if (isa<CallInst>(call))
                    cast<CallInst>(call)->eraseFromParent();
}

} // namespace

bool survey_call_fits(const CallBase &call, const Function &callee)
{
    for (const Argument &parameter : callee.args())
        if (call.getAttributes().getParamByValType(parameter.getArgNo()) !=
            parameter.getParamByValType())
            return false;
    return call.getFunctionType() == callee.getFunctionType() &&
           call.getCallingConv() == CallingConv::C && callee.getCallingConv() == CallingConv::C;
}

Place place_of(const Instruction &instruction)
{
    const DILocation *location = instruction.getDebugLoc();
    if (!location)
        return {};
    SmallString<256> path = location->getFilename();
    if (location->getDirectory().starts_with("/"))
        sys::fs::make_absolute(location->getDirectory(), path);
    return {path.str().str(), location->getLine()};
}

bool survey_unit(Unit &unit, const Request &request)
{
    Survey survey(unit, request);
    for (Kernel &kernel : unit.kernels)
        kernel.cores = survey.start_at(*kernel.entry);
    if (is_device(unit.side)) {
        DenseSet<const GlobalValue *> exported;
        for (GlobalValue &value : unit.module->global_values())
            if (!request.is_operator && is_exported(value, unit) && exported.insert(&value).second)
                survey.start_at(value);
        keep_only(*unit.module, survey.reached);
        for (GlobalObject &object : unit.module->global_objects()) {
            object.setComdat(nullptr);
            if (!object.isDeclaration() && !exported.contains(&object))
                object.setLinkage(GlobalValue::InternalLinkage);
        }
    }
    erase_notes(*unit.module);
    return !survey.has_refused;
}

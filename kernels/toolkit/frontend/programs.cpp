#include "kernels/toolkit/frontend/programs.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <map>

#include "kernels/toolkit/frontend/complaint.h"
#include "kernels/toolkit/frontend/confine.h"
#include "kernels/toolkit/frontend/launcher_header.h"

using namespace llvm;

/* The constants below are laid out as these are. */
static_assert(sizeof(npu_program) == 13 * 8 && sizeof(npu_parameter) == 3 * 8 &&
              sizeof(npu_keyed_kind) == 2 * 8);

namespace
{

constexpr Complaint HOST_ONLY = {
    "the kernel '%0' is defined for the host alone. Its definition must not depend on the side's macros",
    "核函数 %0 只在 Host 侧有定义。它的定义不能依赖区分两侧的宏"};

/* One kernel, as each side that defines it has it. */
struct Forms {
    const Kernel *stub = nullptr, *vector = nullptr, *cube = nullptr;
};

/* Overloads are told apart by their order. */
std::map<std::string, Forms> match_kernels(const std::vector<Unit> &units)
{
    std::map<std::string, Forms> matched;
    for (const Unit &unit : units) {
        StringMap<int> seen;
        for (const Kernel &kernel : unit.kernels) {
            Forms &forms = matched[kernel.spelling + std::to_string(seen[kernel.spelling]++)];
            if (!is_device(unit.side))
                forms.stub = &kernel;
            if (unit.side != Side::HOST)
                (unit.side == Side::CUBE ? forms.cube : forms.vector) = &kernel;
        }
    }
    return matched;
}

/* A kernel that declares no kind gets the cores that its calls need. */
npu_kernel_kind kind_of(const CoreUse &vector, const CoreUse &cube, bool names_vector_memory)
{
    if (vector.declared || cube.declared)
        return vector.declared ? *vector.declared : *cube.declared;
    if (vector.asks_for_products || cube.asks_for_products)
        return NPU_KERNEL_MIX_1_2;
    if (!vector.multiplies && !cube.multiplies)
        return NPU_KERNEL_VECTOR;
    return vector.uses_vector_unit || names_vector_memory ? NPU_KERNEL_MIX_1_2 : NPU_KERNEL_CUBE;
}

class Joiner
{
public:
    Joiner(std::vector<Unit> &sides, const Request &asked)
        : units(sides), request(asked), module(*sides.front().module), builder(module.getContext())
    {
    }

    bool add_kernels()
    {
        for (const auto &[key, forms] : match_kernels(units)) {
            if (!forms.vector && !forms.cube) {
                complain({request.source}, HOST_ONLY, forms.stub->name);
                return false;
            }
            const Kernel &kernel = *(forms.vector ?: forms.cube);
            GlobalVariable *program = add_program(kernel, *(forms.cube ?: forms.vector));
            if (forms.stub)
                fill_stub(*forms.stub, program);
            if (request.is_operator || (!request.launcher_folder.empty() && !kernel.is_instance))
                export_as(program, NPU_PROGRAM_PREFIX + kernel.name);
            if (request.launcher_folder.empty() || kernel.is_instance)
                continue;
            add_launcher(kernel, program);
            if (!launcher_header_write(kernel, request.launcher_folder))
                return false;
        }
        return true;
    }

    /* The names that had to be seen from the first module, and now need not. */
    std::vector<std::string> borrowed;

private:
    std::vector<Unit> &units;
    const Request &request;
    Module &module;
    IRBuilder<> builder;

    static void export_as(GlobalValue *value, const Twine &name)
    {
        value->setName(name);
        value->setLinkage(GlobalValue::ExternalLinkage);
        value->setDSOLocal(false);
    }

    Constant *borrow(Function *function)
    {
        if (function->getParent() == &module)
            return function;
        if (function->hasLocalLinkage()) {
            function->setLinkage(GlobalValue::ExternalLinkage);
            borrowed.push_back(function->getName().str());
        }
        return cast<Constant>(
            module.getOrInsertFunction(function->getName(), function->getFunctionType())
                .getCallee());
    }

    Constant *text(StringRef content)
    {
        return builder.CreateGlobalString(content, "", 0, &module);
    }

    /* Each word is a pointer or an i64. */
    GlobalVariable *table(ArrayRef<Constant *> words)
    {
        Constant *content = ConstantStruct::getAnon(module.getContext(), words);
        return new GlobalVariable(module, content->getType(), true, GlobalValue::PrivateLinkage,
                                  content);
    }

    Constant *data_bound(StringRef which)
    {
        if (request.is_lenient)
            return builder.getInt64(0);
        auto *bound = cast<GlobalVariable>(
            module.getOrInsertGlobal((which + CONFINE_DATA_SECTION).str(), builder.getInt8Ty()));
        bound->setVisibility(GlobalValue::HiddenVisibility);
        return bound;
    }

    GlobalVariable *add_program(const Kernel &vector, const Kernel &cube)
    {
        std::vector<Constant *> parameters, keyed, callbacks;
        for (const Parameter &parameter : vector.parameters)
            append_values(parameters, text(parameter.name), builder.getInt64(parameter.size),
                          builder.getInt64(parameter.is_pointer));
        for (const npu_keyed_kind &choice : vector.cores.keyed)
            append_values(keyed, builder.getInt64(choice.tiling_key),
                          builder.getInt64(choice.kind));
        for (const Unit &unit : units)
            for (Function *callback : unit.callbacks)
                callbacks.push_back(borrow(callback));
        callbacks.push_back(builder.getInt64(0));
        const Unit &last = units.back();
        return table({text(vector.name), borrow(vector.entry), borrow(cube.entry),
                      data_bound("__start_"), data_bound("__stop_"), table(callbacks),
                      table(parameters), builder.getInt64(vector.parameters.size()), table(keyed),
                      builder.getInt64(vector.cores.keyed.size()),
                      builder.getInt64(kind_of(vector.cores, cube.cores, last.names_vector_memory)),
                      builder.getInt64(last.workspace_from_end),
                      builder.getInt64(request.syncs_manually)});
    }

    /* Returns whether there was a launch to make. */
    Value *call_program(Constant *program, ArrayRef<Value *> arguments)
    {
        Type *pointer = builder.getPtrTy();
        Value *list = builder.CreateAlloca(pointer, builder.getInt64(arguments.size()));
        for (size_t i = 0; i < arguments.size(); i++)
            builder.CreateStore(arguments[i], builder.CreateConstGEP1_64(pointer, list, i));
        return builder.CreateCall(
            module.getOrInsertFunction("npu_program_call", builder.getInt1Ty(), pointer, pointer),
            {program, list});
    }

    /* In `cpu` mode the kernel's own code follows, for the cores and for ICPU_RUN_KF. */
    void fill_stub(const Kernel &stub, Constant *program)
    {
        std::vector<Value *> arguments;
        Instruction *start = &*stub.function->getEntryBlock().getFirstNonPHIOrDbgOrAlloca();
        for (Instruction &instruction : instructions(stub.function)) {
            const auto *note = dyn_cast<IntrinsicInst>(&instruction);
            if (note && note->getIntrinsicID() == Intrinsic::var_annotation &&
                arguments.size() < stub.parameters.size()) {
                arguments.push_back(note->getArgOperand(0));
                start = instruction.getNextNode();
            }
        }
        builder.SetInsertPoint(start);
        Instruction *end = SplitBlockAndInsertIfThen(call_program(program, arguments), start, true);
        builder.SetInsertPoint(end);
        builder.CreateRetVoid();
        end->eraseFromParent();
    }

    /* launcher_header.cpp declares it. */
    void add_launcher(const Kernel &kernel, Constant *program)
    {
        std::vector<Type *> types = {builder.getInt32Ty(), builder.getPtrTy()};
        for (const Parameter &parameter : kernel.parameters)
            types.push_back(parameter.number ?: builder.getPtrTy());
        Function *launcher =
            Function::Create(FunctionType::get(builder.getInt32Ty(), types, false),
                             GlobalValue::ExternalLinkage, "aclrtlaunch_" + kernel.name, module);
        builder.SetInsertPoint(BasicBlock::Create(module.getContext(), "", launcher));
        builder.SetCurrentDebugLocation({});
        std::vector<Value *> arguments;
        for (auto [parameter, given] : zip(kernel.parameters, drop_begin(launcher->args(), 2))) {
            bool is_value = parameter.number || parameter.is_pointer;
            arguments.push_back(is_value ? builder.CreateAlloca(given.getType())
                                         : static_cast<Value *>(&given));
            if (is_value)
                builder.CreateStore(&given, arguments.back());
        }
        builder.CreateCall(module.getOrInsertFunction("npu_program_configure", builder.getVoidTy(),
                                                      builder.getInt32Ty()),
                           launcher->getArg(0));
        call_program(program, arguments);
        builder.CreateRet(builder.getInt32(0));
    }
};

/* Where the source reads the same to both kinds of core, one reading serves both. */
void export_for_cube_cores(Module &module)
{
    for (Function &function : module) {
        StringRef name = function.getName();
        if (!function.isDeclaration() && !function.hasLocalLinkage() &&
            name.consume_back(".vector"))
            GlobalAlias::create(name + ".cube", &function)->setVisibility(function.getVisibility());
    }
}

/* The linker gives bounds only to a section that is there. */
void provide_data_section(Module &module)
{
    Constant *byte = ConstantInt::get(Type::getInt8Ty(module.getContext()), 0);
    (new GlobalVariable(module, byte->getType(), false, GlobalValue::PrivateLinkage, byte))
        ->setSection(CONFINE_DATA_SECTION);
}

} // namespace

std::unique_ptr<Module> programs_join(std::vector<Unit> units, const Request &request)
{
    if (units.back().side == Side::VECTOR)
        export_for_cube_cores(*units.back().module);
    Joiner joiner(units, request);
    if (!joiner.add_kernels())
        return nullptr;
    std::unique_ptr<Module> whole = std::move(units.front().module);
    for (Unit &unit : drop_begin(units))
        if (Linker::linkModules(*whole, std::move(unit.module)))
            return nullptr;
    for (const std::string &name : joiner.borrowed)
        whole->getFunction(name)->setLinkage(GlobalValue::InternalLinkage);
    provide_data_section(*whole);
    return whole;
}

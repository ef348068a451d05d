#include "kernels/toolkit/frontend/confine.h"

#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/CallPromotionUtils.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include "kernels/toolkit/frontend/survey.h"
#include <npupool/address_spaces.h>
#include <npupool/reach.h>

using namespace llvm;

namespace
{

constexpr uint64_t LARGE_VARIABLE_BYTES = 4096;

bool is_model_call(const CallBase &call)
{
    return call.getCalledFunction() && call.getCalledFunction()->hasFnAttribute(UNIT_IS_MODEL_CALL);
}

/* What a card's scalar unit spends an instruction on. Its registers hold the variables. */
bool is_operation(const Instruction &instruction)
{
    const auto *branch = dyn_cast<BranchInst>(&instruction);
    return isa<BinaryOperator, UnaryOperator, CmpInst, SelectInst, SwitchInst, SIToFPInst,
               FPToSIInst, FPExtInst, FPTruncInst>(instruction) ||
           (branch && branch->isConditional());
}

/* How many bytes of an argument its caller vouches for. */
uint64_t vouched_bytes(AttributeSet attributes, const DataLayout &layout)
{
    Type *whole = attributes.getByValType() ?: attributes.getStructRetType();
    return whole ? layout.getTypeAllocSize(whole).getFixedValue()
                 : attributes.getDereferenceableBytes();
}

class Confiner
{
public:
    Confiner(Module &code, std::vector<Function *> targets)
        : module(code), layout(code.getDataLayout()), builder(code.getContext()),
          pointed_to(std::move(targets))
    {
    }

    void confine(Function &function, bool keeps_variables)
    {
        is_users = function.hasFnAttribute(UNIT_IS_USERS);
        std::vector<std::pair<BasicBlock *, uint64_t>> operations;
        for (BasicBlock &block : function)
            operations.emplace_back(&block, is_users ? count_if(block, is_operation) : 0);
        copy_arguments(function);
        if (!keeps_variables)
            promote_variables(function);
        for (CallBase *call : all<CallBase>(function))
            if (call->isIndirectCall() || !(call->getCalledFunction() || call->isInlineAsm()))
                make_direct(*call);
        for (BinaryOperator *operation : all<BinaryOperator>(function))
            if (operation->isIntDivRem() && operation->getType()->isIntegerTy())
                settle_division(*operation);
        for (CastInst *conversion : all<CastInst>(function))
            if (isa<FPToSIInst, FPToUIInst>(conversion) && conversion->getType()->isIntegerTy())
                settle_conversion(*conversion);
        for (Instruction *instruction : all<Instruction>(function))
            guard_accesses(*instruction);
        move_exposed_variables(function);
        for (auto [block, count] : operations)
            count_operations(*block, count);
        /* Nobody wants to step into the toolkit, and its lines take time to write. */
        if (!is_users)
            stripDebugInfo(function);
    }

private:
    Module &module;
    const DataLayout &layout;
    IRBuilder<> builder;
    std::vector<Function *> pointed_to;
    StringMap<Constant *> file_names;
    bool is_users = false;

    template <typename Kind>
    static std::vector<Kind *> all(Function &function)
    {
        std::vector<Kind *> found;
        for (Instruction &instruction : instructions(function))
            if (auto *wanted = dyn_cast<Kind>(&instruction))
                found.push_back(wanted);
        return found;
    }

    CallInst *call_model(StringRef name, Type *result, ArrayRef<Value *> arguments)
    {
        SmallVector<Type *> types;
        for (Value *argument : arguments)
            types.push_back(argument->getType());
        return builder.CreateCall(
            module.getOrInsertFunction(name, FunctionType::get(result, types, false)), arguments);
    }

    /* A struct that is passed by value lies in the machine's stack, so it is made a variable. */
    void copy_arguments(Function &function)
    {
        for (Argument &argument : function.args()) {
            if (!argument.hasByValAttr())
                continue;
            builder.SetInsertPoint(function.getEntryBlock().begin());
            builder.SetCurrentDebugLocation({});
            AllocaInst *copy = builder.CreateAlloca(argument.getParamByValType());
            copy->setAlignment(std::max(copy->getAlign(), argument.getParamAlign().valueOrOne()));
            argument.replaceAllUsesWith(copy);
            builder.CreateMemCpy(copy, Align(1), &argument, Align(1), size_of(*copy));
        }
    }

    static void promote_variables(Function &function)
    {
        std::vector<AllocaInst *> variables = all<AllocaInst>(function);
        erase_if(variables, [](AllocaInst *variable) { return !isAllocaPromotable(variable); });
        DominatorTree tree(function);
        PromoteMemToReg(variables, tree);
    }

    void make_direct(CallBase &call)
    {
        for (Function *target : pointed_to)
            if (survey_call_fits(call, *target))
                promoteCallWithIfThenElse(call, target);
        builder.SetInsertPoint(&call);
        builder.CreateIntrinsic(Intrinsic::trap, {}, {});
        call.replaceAllUsesWith(PoisonValue::get(call.getType()));
        call.eraseFromParent();
    }

    /* x86-64 traps at a divisor of 0, and at the least integer over -1. aarch64 traps at neither.
     */
    void settle_division(BinaryOperator &division)
    {
        Value *dividend = division.getOperand(0), *divisor = division.getOperand(1);
        const auto *constant = dyn_cast<ConstantInt>(divisor);
        if (constant && !constant->isZero() && !constant->isMinusOne())
            return;
        builder.SetInsertPoint(&division);
        call_model("npu_check_divisor", builder.getVoidTy(),
                   {builder.CreateZExt(builder.CreateIsNotNull(divisor), builder.getInt64Ty())});
        if (division.getOpcode() != Instruction::SDiv && division.getOpcode() != Instruction::SRem)
            return;
        Type *type = division.getType();
        Value *negates = builder.CreateICmpEQ(divisor, Constant::getAllOnesValue(type));
        division.setOperand(0,
                            builder.CreateSelect(negates, builder.CreateNeg(dividend), dividend));
        division.setOperand(1, builder.CreateSelect(negates, ConstantInt::get(type, 1), divisor));
    }

    /* A float that its integer cannot hold saturates on aarch64, so it is made to everywhere. */
    void settle_conversion(CastInst &conversion)
    {
        builder.SetInsertPoint(&conversion);
        Value *real = conversion.getOperand(0);
        if (real->getType()->is16bitFPTy())
            real = builder.CreateFPExt(real, builder.getFloatTy());
        bool is_narrow = conversion.getType()->getIntegerBitWidth() < 32;
        Value *whole = builder.CreateIntrinsic(
            is_narrow || isa<FPToSIInst>(conversion) ? Intrinsic::fptosi_sat
                                                     : Intrinsic::fptoui_sat,
            {is_narrow ? builder.getInt32Ty() : conversion.getType(), real->getType()}, real);
        conversion.replaceAllUsesWith(builder.CreateTrunc(whole, conversion.getType()));
        conversion.eraseFromParent();
    }

    uint64_t size_of(const AllocaInst &variable) const
    {
        return variable.getAllocationSize(layout).value_or(TypeSize::getZero());
    }

    /* Returns how many bytes from this address are known to be the kernel's own. */
    uint64_t known_bytes(const Value *base) const
    {
        if (const auto *variable = dyn_cast<AllocaInst>(base))
            return size_of(*variable);
        if (const auto *global = dyn_cast<GlobalVariable>(base))
            return global->isDeclaration()
                       ? 0
                       : layout.getTypeAllocSize(global->getValueType()).getFixedValue();
        if (const auto *argument = dyn_cast<Argument>(base);
            argument && base->getType()->getPointerAddressSpace() == 0)
            return vouched_bytes(
                argument->getParent()->getAttributes().getParamAttrs(argument->getArgNo()), layout);
        /* These return as many bytes as their last argument says. */
        const auto *call = dyn_cast<CallBase>(base);
        if (!call || !is_model_call(*call) ||
            !is_contained({"npu_element", "npu_argument"}, call->getCalledFunction()->getName()))
            return 0;
        const auto *size = dyn_cast<ConstantInt>(call->getArgOperand(call->arg_size() - 1));
        return size ? size->getZExtValue() : 0;
    }

    bool is_known(const Value *address, uint64_t size) const
    {
        APInt offset(layout.getIndexTypeSizeInBits(address->getType()), 0);
        const Value *base = address;
        for (const auto *step = dyn_cast<GEPOperator>(base); step;
             step = dyn_cast<GEPOperator>(base)) {
            if (!step->accumulateConstantOffset(layout, offset))
                return false;
            base = step->getPointerOperand();
        }
        uint64_t bytes = known_bytes(base);
        return offset.ule(bytes) && size <= bytes - offset.getZExtValue();
    }

    Constant *file_name(const std::string &path)
    {
        Constant *&name = file_names[path];
        return name = name ?: builder.CreateGlobalString(path, "", 0, &module);
    }

    /* `size` is an i64. */
    void guard(Use &address, Value *size, unsigned manner)
    {
        auto *user = cast<Instruction>(address.getUser());
        const auto *constant = dyn_cast<ConstantInt>(size);
        if (constant && is_known(address, constant->getZExtValue()))
            return;
        Type *type = address->getType();
        unsigned space = type->getPointerAddressSpace();
        manner |= space == NPU_SPACE_GM ? NPU_REACH_GM : space == NPU_SPACE_UB ? NPU_REACH_UB : 0;
        Place place = is_users ? place_of(*user) : Place{};
        builder.SetInsertPoint(user);
        Value *reached = call_model(
            "npu_reach", builder.getPtrTy(),
            {is_users ? file_name(place.file) : ConstantPointerNull::get(builder.getPtrTy()),
             builder.getInt32(place.line),
             builder.CreatePointerBitCastOrAddrSpaceCast(address, builder.getPtrTy()), size,
             builder.getInt32(manner)});
        address.set(builder.CreatePointerBitCastOrAddrSpaceCast(reached, type));
    }

    void guard(Use &address, Type *element, unsigned manner)
    {
        guard(address, builder.getInt64(layout.getTypeStoreSize(element)),
              manner | (element->isIntegerTy() ? NPU_REACH_INTEGER : 0));
    }

    void guard_block(MemIntrinsic &call)
    {
        builder.SetInsertPoint(&call);
        if (!isa<ConstantInt>(call.getLength()))
            call.setLength(builder.CreateFreeze(call.getLength()));
        Value *size = builder.CreateZExt(call.getLength(), builder.getInt64Ty());
        if (auto *transfer = dyn_cast<MemTransferInst>(&call))
            guard(transfer->getRawSourceUse(), size, NPU_REACH_READS);
        guard(call.getRawDestUse(), size, NPU_REACH_WRITES);
    }

    void guard_references(CallInst &call, const Function &callee)
    {
        call.setTailCallKind(CallInst::TCK_None);
        for (Use &argument : call.args()) {
            AttributeSet attributes =
                callee.getAttributes().getParamAttrs(call.getArgOperandNo(&argument));
            uint64_t bytes = vouched_bytes(attributes, layout);
            if (bytes > 0 && argument->getType()->getPointerAddressSpace() == 0)
                guard(argument, builder.getInt64(bytes),
                      NPU_REACH_READS | (attributes.getByValType() ? 0 : NPU_REACH_WRITES));
        }
    }

    void guard_accesses(Instruction &instruction)
    {
        auto *call = dyn_cast<CallInst>(&instruction);
        if (isa<LoadInst>(instruction))
            guard(instruction.getOperandUse(0), instruction.getType(), NPU_REACH_READS);
        else if (isa<StoreInst>(instruction))
            guard(instruction.getOperandUse(1), instruction.getOperand(0)->getType(),
                  NPU_REACH_WRITES);
        else if (isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction))
            guard(instruction.getOperandUse(0), instruction.getOperand(1)->getType(),
                  NPU_REACH_WRITES);
        else if (auto *block = dyn_cast<MemIntrinsic>(&instruction))
            guard_block(*block);
        else if (call && call->getCalledFunction())
            guard_references(*call, *call->getCalledFunction());
    }

    /* By now an access that is not at a known place passes its address to npu_reach. */
    static bool is_exposed(const Value &address)
    {
        return any_of(address.uses(), [](const Use &use) {
            const User *user = use.getUser();
            const auto *call = dyn_cast<CallBase>(user);
            if (isa<GetElementPtrInst>(user))
                return is_exposed(*user);
            if (call)
                return !is_model_call(*call) && !isa<MemIntrinsic>(call) &&
                       !(call->isArgOperand(&use) &&
                         call->isByValArgument(call->getArgOperandNo(&use)));
            return !isa<LoadInst>(user) && !(isa<StoreInst>(user) && use.getOperandNo() == 1);
        });
    }

    void move_exposed_variables(Function &function)
    {
        std::vector<AllocaInst *> exposed = all<AllocaInst>(function);
        erase_if(exposed, [&](AllocaInst *variable) {
            return size_of(*variable) < LARGE_VARIABLE_BYTES && !is_exposed(*variable);
        });
        if (exposed.empty())
            return;
        builder.SetInsertPoint(function.getEntryBlock().begin());
        builder.SetCurrentDebugLocation({});
        /* A debugger finds the frame through this variable. */
        AllocaInst *frame_variable = builder.CreateAlloca(builder.getPtrTy());
        CallInst *frame = call_model("npu_frame_enter", builder.getPtrTy(), {builder.getInt64(0)});
        builder.CreateStore(frame, frame_variable);
        DIBuilder debugging(module);
        uint64_t bytes = 0;
        for (AllocaInst *variable : exposed) {
            bytes = alignTo(bytes, variable->getAlign());
            replaceDbgDeclare(variable, frame_variable, debugging, DIExpression::DerefBefore,
                              int(bytes));
            variable->replaceAllUsesWith(
                builder.CreateConstGEP1_64(builder.getInt8Ty(), frame, bytes));
            bytes = SaturatingAdd(bytes, size_of(*variable));
            bytes = std::min<uint64_t>(bytes, INT32_MAX);
        }
        for (AllocaInst *variable : exposed)
            variable->eraseFromParent();
        frame->setArgOperand(0, builder.getInt64(bytes));
        for (ReturnInst *exit : all<ReturnInst>(function)) {
            builder.SetInsertPoint(exit);
            call_model("npu_frame_leave", builder.getVoidTy(), {frame});
        }
    }

    void count_operations(BasicBlock &block, uint64_t count)
    {
        if (count == 0)
            return;
        builder.SetInsertPoint(block.getTerminator());
        Value *counter =
            builder.CreateLoad(builder.getPtrTy(), module.getOrInsertGlobal("npu_operation_counter",
                                                                            builder.getPtrTy()));
        builder.CreateStore(builder.CreateAdd(builder.CreateLoad(builder.getInt64Ty(), counter),
                                              builder.getInt64(count)),
                            counter);
    }
};

/* No name of the device's can then be one of the model's or the C library's. */
void set_apart(GlobalObject &object, Side side)
{
    auto *variable = dyn_cast<GlobalVariable>(&object);
    object.setName(object.getName() + (variable             ? ".device"
                                       : side == Side::CUBE ? ".cube"
                                                            : ".vector"));
    object.setVisibility(object.hasLocalLinkage() ? GlobalValue::DefaultVisibility
                                                  : GlobalValue::HiddenVisibility);
    object.setSection(variable && !variable->isDeclaration() ? CONFINE_DATA_SECTION : "");
    if (!variable) {
        cast<Function>(object).addFnAttr("probe-stack", "inline-asm");
        return;
    }
    variable->setConstant(false);
    /* Both kinds of core share it. */
    if (variable->hasExternalLinkage() && !variable->isDeclaration())
        variable->setLinkage(GlobalValue::WeakODRLinkage);
}

bool takes_one_plain_pointer(const Function *function)
{
    return function->arg_size() == 1 && function->getArg(0)->getType()->isPointerTy() &&
           function->getReturnType()->isVoidTy() &&
           vouched_bytes(function->getAttributes().getParamAttrs(0),
                         function->getParent()->getDataLayout()) == 0;
}

} // namespace

void confine_unit(Unit &unit, const Request &request)
{
    std::vector<Function *> defined, pointed_to;
    for (GlobalObject &object : unit.module->global_objects()) {
        auto *function = dyn_cast<Function>(&object);
        if (function && (function->isIntrinsic() || function->hasFnAttribute(UNIT_IS_MODEL_CALL)))
            continue;
        set_apart(object, unit.side);
        object.removeDeadConstantUsers();
        if (function && !function->isDeclaration())
            defined.push_back(function);
        if (function && function->hasAddressTaken())
            pointed_to.push_back(function);
    }
    Confiner confiner(*unit.module, pointed_to);
    for (Function *function : defined)
        confiner.confine(*function, request.keeps_variables());
    copy_if(pointed_to, std::back_inserter(unit.callbacks), takes_one_plain_pointer);
}

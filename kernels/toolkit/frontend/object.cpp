#include "kernels/toolkit/frontend/object.h"

#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Verifier.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/Transforms/IPO/AlwaysInliner.h>

using namespace llvm;

/* LLVM 19's quick selectors take a bfloat that a call returns for a float. */
static void choose_selector(const Module &module)
{
    const char *thorough[] = {"npu-cc", "-fast-isel=false", "-global-isel=false"};
    if (any_of(module, [](const Function &function) {
            return any_of(function.getFunctionType()->subtypes(), std::mem_fn(&Type::isBFloatTy));
        }))
        cl::ParseCommandLineOptions(std::size(thorough), thorough);
}

bool object_write(Module &module, const std::string &path)
{
    InitializeAllTargetInfos();
    InitializeAllTargets();
    InitializeAllTargetMCs();
    InitializeAllAsmPrinters();
    InitializeAllAsmParsers();
    std::string reason;
    const Target *target = TargetRegistry::lookupTarget(module.getTargetTriple(), reason);
    if (!target)
        report_fatal_error(StringRef(reason));
    if (verifyModule(module, &errs()))
        report_fatal_error("the front end made faulty code");
    choose_selector(module);
    TargetOptions options;
    options.UseInitArray = true;
    /* Or a kernel that says it cannot get there would run on into whatever follows. */
    options.TrapUnreachable = true;
    std::unique_ptr<TargetMachine> machine(
        target->createTargetMachine(module.getTargetTriple(), "", "", options, Reloc::PIC_,
                                    std::nullopt, CodeGenOptLevel::None));

    std::error_code failure;
    raw_fd_ostream file(path, failure);
    if (failure) {
        errs() << "npu-cc: error: cannot write " << path << ": " << failure.message() << "\n";
        return false;
    }
    legacy::PassManager passes;
    passes.add(createAlwaysInlinerLegacyPass(false));
    machine->addPassesToEmitFile(passes, file, nullptr, CodeGenFileType::ObjectFile);
    passes.run(module);
    return true;
}

#include "kernels/toolkit/frontend/reading.h"

#include <clang/Basic/Version.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendActions.h>
#include <clang/Frontend/Utils.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <clang/Parse/Parser.h>
#include <clang/Sema/EnterExpressionEvaluationContext.h>
#include <llvm/Support/MD5.h>

#include "kernels/toolkit/frontend/declarations.h"
#include "kernels/toolkit/frontend/dialect.h"
#include "kernels/toolkit/frontend/twins.h"

using namespace clang;

namespace
{

/* A parser that has met an error may ask for tokens past the last. */
constexpr size_t SPARE_END_TOKENS = 64;

/* The vendor's compiler is built on that version. */
constexpr const char *ERRORS_SINCE_CLANG_15[] = {
    "-Wno-missing-template-arg-list-after-template-kw",
    "-Wno-enum-constexpr-conversion",
    "-Wno-c++11-narrowing-const-reference",
};

class Reading : public ASTFrontendAction
{
public:
    Reading(const Request &asked, Unit &result, llvm::LLVMContext &llvm_context)
        : request(asked), unit(result), context(llvm_context)
    {
    }

private:
    const Request &request;
    Unit &unit;
    llvm::LLVMContext &context;
    std::vector<Token> tokens;

    std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &compiler, StringRef) override
    {
        return declarations_consumer(compiler, request, unit, context);
    }

    void ExecuteAction() override
    {
        CompilerInstance &compiler = getCompilerInstance();
        compiler.createSema(TU_Complete, nullptr);
        Preprocessor &preprocessor = compiler.getPreprocessor();
        ASTConsumer &consumer = compiler.getASTConsumer();
        Parser parser(preprocessor, compiler.getSema(), true);
        preprocessor.EnterMainSourceFile();
        if (ExternalASTSource *precompiled = compiler.getASTContext().getExternalSource())
            precompiled->StartTranslationUnit(&consumer);
        tokens = dialect_read(preprocessor, unit.side);
        tokens.resize(tokens.size() + SPARE_END_TOKENS, Token(tokens.back()));
        if (unit.side == Side::HOST)
            twins_excuse(compiler.getDiagnostics(), tokens);
        preprocessor.EnterTokenStream(tokens, true, false);
        parser.Initialize();

        EnterExpressionEvaluationContext evaluated(
            compiler.getSema(), Sema::ExpressionEvaluationContext::PotentiallyEvaluated);
        Parser::DeclGroupPtrTy group;
        Sema::ModuleImportState state;
        for (bool ended = parser.ParseFirstTopLevelDecl(group, state); !ended;
             ended = parser.ParseTopLevelDecl(group, state))
            if (group)
                consumer.HandleTopLevelDecl(group.get());
        consumer.HandleTranslationUnit(compiler.getASTContext());
    }
};

/* The name holds clang's version, since nothing else checks that the file is still good. */
std::string precompiled_path(const Request &request)
{
    std::string version = llvm::MD5::hash(llvm::arrayRefFromStringRef(getClangFullVersion()))
                              .digest()
                              .substr(0, 8)
                              .str();
    return request.include_folder + "/npupool/kernels.gch/" +
           std::to_string(request.chip->family->npu_arch) + "-" + version + ".pch";
}

/* ascendc/language.h and npupool/core_type.h make the vendor's macros of these. */
std::vector<std::string> side_flags(const Request &request, Side side)
{
    const soc_family *family = request.chip->family;
    std::vector<std::string> flags = {"-DNPUPOOL_AICORE=" + std::to_string(family->cce_aicore),
                                      "-DNPUPOOL_FRONT_END"};
    if (side != Side::HOST)
        flags.insert(flags.end(), {"-D__CCE_AICORE__=" + std::to_string(family->cce_aicore),
                                   "-D__NPU_ARCH__=" + std::to_string(family->npu_arch)});
    if (side == Side::LENIENT)
        flags.insert(flags.end(),
                     {"-DASCENDC_CPU_DEBUG=1", "-D__CCE_KT_TEST__=1", "-Wno-c++11-narrowing"});
    if (side == Side::HOST)
        flags.insert(flags.end(),
                     {"-DNPUPOOL_HOST", "-Xclang", "-fnative-half-arguments-and-returns"});
    if (is_device(side))
        flags.insert(flags.end(),
                     {"-DNPUPOOL_DEVICE", "-fignore-exceptions", "-fno-threadsafe-statics",
                      "-fno-c++-static-destructors", "-fno-math-errno", "-Xclang",
                      "-ffloat16-excess-precision=none"});
    if (side == Side::CUBE)
        flags.emplace_back("-DNPUPOOL_CUBE");
    return flags;
}

void use_precompiled_header(PreprocessorOptions &options, const Request &request)
{
    if (!llvm::sys::fs::exists(precompiled_path(request)))
        return;
    options.ImplicitPCHInclude = precompiled_path(request);
    /* The toolkit may have moved since, and the file has the text of every header. */
    options.DisablePCHOrModuleValidation = DisableValidationForModuleKind::PCH;
}

/* Returns the source's text, and after it a use of each instance. */
std::unique_ptr<llvm::MemoryBuffer> source_with_instances(const std::string &path,
                                                          const std::vector<Kernel> &launched)
{
    auto file = llvm::MemoryBuffer::getFile(path);
    std::string text = file ? (*file)->getBuffer().str() + "\n\n" : "";
    for (const Kernel &kernel : launched)
        if (kernel.is_instance)
            text += "[[maybe_unused]] static auto npupool_instance_" + std::to_string(text.size()) +
                    " = &" + kernel.spelling + ";";
    return llvm::MemoryBuffer::getMemBufferCopy(text, path);
}

bool run(std::shared_ptr<CompilerInvocation> invocation, FrontendAction &action,
         const std::shared_ptr<DependencyCollector> &dependencies)
{
    CompilerInstance compiler;
    compiler.setInvocation(std::move(invocation));
    compiler.createDiagnostics();
    if (dependencies)
        compiler.addDependencyCollector(dependencies);
    return compiler.ExecuteAction(action);
}

} // namespace

Reader::Reader(const Request &asked, llvm::LLVMContext &llvm_context)
    : request(asked), context(llvm_context)
{
}

/* Lines are always recorded, so that a finding can name one. The user's flags come last, and win.
 */
std::shared_ptr<CompilerInvocation> Reader::make_invocation(Side side)
{
    std::vector<std::string> words = {std::string(NPU_CLANG_PREFIX) + "/bin/clang++",
                                      "-c",
                                      "-std=gnu++17",
                                      "-fPIC",
                                      "-gline-tables-only",
                                      "-fdebug-default-version=4",
                                      "-fno-strict-aliasing",
                                      "-ffp-contract=off",
                                      "-fno-color-diagnostics",
                                      "-Qunused-arguments",
                                      "-Wno-unknown-warning-option",
                                      "-Wno-unknown-attributes",
                                      "-Wno-unused-value",
                                      "-Wno-c++20-extensions",
                                      "-Wno-undefined-inline",
                                      "-Wno-undefined-internal",
                                      "-isystem",
                                      request.include_folder};
    llvm::append_range(words, ERRORS_SINCE_CLANG_15);
    llvm::append_range(words, side_flags(request, side));
    if (request.precompiles)
        words.insert(words.end(), {"-w", "-fpch-instantiate-templates"});
    else
        words.insert(words.end(),
                     {"-include",
                      request.include_folder + (request.is_operator ? "/npupool/operator_kernel.h"
                                                                    : "/npupool/device_source.h"),
                      "-include", request.include_folder + "/npupool/core_type.h"});
    llvm::append_range(words, request.flags);
    words.insert(words.end(), {"-o", request.output, "-x",
                               request.precompiles ? "c++-header" : "c++", request.source});
    auto arguments = llvm::to_vector(llvm::map_range(words, std::mem_fn(&std::string::c_str)));
    std::shared_ptr<CompilerInvocation> invocation = createInvocation(arguments);
    if (!invocation)
        return nullptr;
    invocation->getFrontendOpts().DisableFree = true;
    /* A precompiled header names our files from here, so the toolkit can move. */
    invocation->getHeaderSearchOpts().Sysroot = request.include_folder;
    invocation->getCodeGenOpts().CXXCtorDtorAliases = false;
    DependencyOutputOptions &listing = invocation->getDependencyOutputOpts();
    if (!dependencies && !listing.OutputFile.empty())
        dependencies = std::make_shared<DependencyFileGenerator>(listing);
    listing = DependencyOutputOptions();
    return invocation;
}

std::optional<Unit> Reader::read(Side side, const std::vector<Kernel> &launched)
{
    std::shared_ptr<CompilerInvocation> invocation = make_invocation(side);
    if (!invocation)
        return std::nullopt;
    if (request.is_operator)
        use_precompiled_header(invocation->getPreprocessorOpts(), request);
    if (!launched.empty())
        invocation->getPreprocessorOpts().addRemappedFile(
            request.source, source_with_instances(request.source, launched).release());
    Unit unit;
    unit.side = side;
    Reading reading(request, unit, context);
    if (!run(invocation, reading, dependencies) || !unit.module)
        return std::nullopt;
    return unit;
}

bool Reader::precompile()
{
    std::shared_ptr<CompilerInvocation> invocation = make_invocation(Side::VECTOR);
    std::string folder = llvm::sys::path::parent_path(precompiled_path(request)).str();
    /* LLVM would shut out other users, and a job runs as one. */
    if (!invocation || llvm::sys::fs::create_directories(folder) ||
        llvm::sys::fs::setPermissions(folder, llvm::sys::fs::perms(0755)))
        return false;
    invocation->getFrontendOpts().OutputFile = precompiled_path(request);
    invocation->getFrontendOpts().ModulesEmbedAllFiles = true;
    invocation->getFrontendOpts().RelocatablePCH = true;
    GeneratePCHAction action;
    return run(invocation, action, nullptr);
}

#include "kernels/toolkit/frontend/declarations.h"

#include <clang/AST/Attr.h>
#include <clang/AST/GlobalDecl.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Support/Regex.h>

#include "kernels/toolkit/frontend/kernels.h"
#include "kernels/toolkit/frontend/rules.h"

using namespace clang;

namespace
{

std::vector<std::unique_ptr<ASTConsumer>> only(CodeGenerator *generator)
{
    std::vector<std::unique_ptr<ASTConsumer>> consumers;
    consumers.emplace_back(generator);
    return consumers;
}

/* Lets the code that guards the model know how much each of its calls may write, and where. */
void note_written_parameters(llvm::Function &function, const FunctionDecl &declaration)
{
    /* The calling convention splits a struct, and the one that holds a pointer always comes first.
     */
    llvm::Argument *argument = function.arg_end();
    for (const ParmVarDecl *parameter : llvm::reverse(declaration.parameters())) {
        QualType target = parameter->getType()->getPointeeType();
        if (target.isNull())
            continue;
        while (!(--argument)->getType()->isPointerTy())
            continue;
        if (!target.isConstQualified() && !target->isIncompleteType())
            function.addDereferenceableParamAttr(
                argument->getArgNo(),
                declaration.getASTContext().getTypeSizeInChars(target).getQuantity());
    }
}

class Declarations : public MultiplexConsumer
{
public:
    Declarations(CompilerInstance &instance, const Request &asked, Unit &result,
                 CodeGenerator *code)
        : MultiplexConsumer(only(code)), compiler(instance), request(asked), unit(result),
          generator(*code), origins(instance.getSourceManager(), asked.include_folder)
    {
    }

    /* Neither side reads the other's functions, which may use what it lacks. */
    bool shouldSkipFunctionBody(Decl *declaration) override
    {
        const FunctionDecl *function = declaration->getAsFunction();
        if (unit.side == Side::LENIENT || !function)
            return false;
        if (unit.side == Side::HOST)
            return is_marked_for_device(function) && !find_mark(function, "host");
        return !is_marked_for_device(function) && has_reached_source(function) &&
               origins.of(function) != Origin::TOOLKIT;
    }

    bool HandleTopLevelDecl(DeclGroupRef group) override
    {
        for (Decl *declaration : group)
            gather(declaration);
        return MultiplexConsumer::HandleTopLevelDecl(group);
    }

    /* A method that twins.h has excused would spoil each instance of its class. */
    void HandleTagDeclDefinition(TagDecl *tag) override
    {
        for (Decl *member : llvm::to_vector(tag->decls()))
            if (unit.side == Side::HOST && member->isInvalidDecl() && member->getAsFunction())
                tag->removeDecl(member);
        MultiplexConsumer::HandleTagDeclDefinition(tag);
    }

    void HandleInterestingDecl(DeclGroupRef group) override { generator.HandleTopLevelDecl(group); }

    void HandleTranslationUnit(ASTContext &context) override
    {
        for (const FunctionDecl *function : device_functions)
            rules_check(function, origins, request);
        std::vector<std::pair<std::string, std::string>> symbols;
        for (FunctionDecl *kernel : kernels.takeVector())
            if (!compiler.getDiagnostics().hasErrorOccurred())
                symbols.push_back(add_kernel(kernel));
        generator.HandleTranslationUnit(context);
        if (compiler.getDiagnostics().hasErrorOccurred())
            return;
        for (llvm::Function &function : *generator.GetModule())
            label(function);
        unit.module.reset(generator.ReleaseModule());
        for (auto [kernel, names] : llvm::zip(unit.kernels, symbols)) {
            kernel.function = unit.module->getFunction(names.first);
            kernel.entry = unit.module->getFunction(names.second);
        }
        read_settings();
    }

private:
    CompilerInstance &compiler;
    const Request &request;
    Unit &unit;
    CodeGenerator &generator;
    Origins origins;
    llvm::SetVector<FunctionDecl *> device_functions, kernels;

    /* What comes before it is the part of the standard library that AscendC::Std names. */
    bool has_reached_source(const Decl *declaration) const
    {
        const SourceManager &sources = compiler.getSourceManager();
        FileID file = sources.getFileID(sources.getExpansionLoc(declaration->getLocation()));
        while (sources.getIncludeLoc(file).isValid())
            file = sources.getFileID(sources.getIncludeLoc(file));
        return file == sources.getMainFileID();
    }

    /* An instance of a template is handed over by itself. */
    void gather(Decl *declaration)
    {
        if (isa<NamespaceDecl, LinkageSpecDecl, CXXRecordDecl>(declaration) &&
            !declaration->isTemplated() &&
            origins.of(compiler.getSourceManager().getExpansionLoc(declaration->getLocation())) ==
                Origin::USER)
            for (Decl *member : cast<DeclContext>(declaration)->decls())
                gather(member);
        auto *function = dyn_cast<FunctionDecl>(declaration);
        if (!function || function->isTemplated() || !is_marked_for_device(function) ||
            (!function->doesThisDeclarationHaveABody() && !function->hasSkippedBody()))
            return;
        if (is_device(unit.side) && origins.of(function) == Origin::USER)
            device_functions.insert(function);
        if (is_kernel(function) &&
            (!request.is_operator || !function->isFunctionTemplateSpecialization()) &&
            kernels.insert(function) && !is_device(unit.side))
            kernel_prepare_stub(function);
    }

    std::string emit(const FunctionDecl *function)
    {
        return function ? generator.GetAddrOfGlobal(GlobalDecl(function), false)->getName().str()
                        : "";
    }

    /* Returns the symbols of the kernel and of its entry. */
    std::pair<std::string, std::string> add_kernel(FunctionDecl *function)
    {
        unit.kernels.push_back(kernel_describe(function, generator));
        return {emit(function), unit.side == Side::HOST
                                    ? ""
                                    : emit(kernel_make_entry(function, compiler.getSema()))};
    }

    bool is_forbidden(const FunctionDecl *function)
    {
        const auto *scope = dyn_cast<NamespaceDecl>(function->getDeclContext());
        return scope && scope->getName() == "AscendC" && origins.of(function) == Origin::TOOLKIT &&
               llvm::is_contained(request.forbidden_calls, function->getNameAsString());
    }

    void label(llvm::Function &function)
    {
        const auto *declaration =
            dyn_cast_or_null<FunctionDecl>(generator.GetDeclForMangledName(function.getName()));
        if (!declaration || unit.side == Side::HOST)
            return;
        if (origins.of(declaration) == Origin::USER)
            function.addFnAttr(UNIT_IS_USERS);
        if (is_marked_for_device(declaration))
            function.addFnAttr(UNIT_IS_DEVICE);
        if (function.isDeclaration() && origins.is_model_call(declaration)) {
            function.addFnAttr(UNIT_IS_MODEL_CALL);
            note_written_parameters(function, *declaration);
        }
        if (!request.forbidden_calls.empty() && is_forbidden(declaration))
            function.addFnAttr(UNIT_FORBIDDEN_NAME, declaration->getName());
        if (std::optional<npu_kernel_kind> kind = kernel_qualified_kind(declaration))
            function.addFnAttr(UNIT_KIND, std::to_string(*kind));
    }

    /* A macro that is not defined leaves no trace in a condition, so the text is searched. */
    void read_settings()
    {
        const SourceManager &sources = compiler.getSourceManager();
        const llvm::Regex cores("__DAV_|SPLIT_CORE_|g_coreType|ASCEND_IS_");
        const llvm::Regex vector_memory(
            "VEC(IN|OUT|CALC)|__ubuf__|::UB|::LCM|TBuf *<>|LocalMemAllocator|ASCEND_IS_(AIV|NOT_AIC)");
        for (unsigned i = 0; i < sources.local_sloc_entry_size(); i++) {
            const SrcMgr::SLocEntry &entry = sources.getLocalSLocEntry(i);
            SourceLocation start = SourceLocation::getFromRawEncoding(entry.getOffset());
            if (!entry.isFile() || !entry.getFile().getContentCache().OrigEntry ||
                origins.of(start) != Origin::USER)
                continue;
            StringRef text = sources.getBufferData(sources.getFileID(start));
            unit.tells_cores_apart |= cores.match(text);
            unit.names_vector_memory |= vector_memory.match(text);
        }
        Preprocessor &preprocessor = compiler.getPreprocessor();
        if (preprocessor.isMacroDefined("HAVE_WORKSPACE"))
            unit.workspace_from_end = preprocessor.isMacroDefined("HAVE_TILING") ? 2 : 1;
    }
};

} // namespace

std::unique_ptr<ASTConsumer> declarations_consumer(CompilerInstance &compiler,
                                                   const Request &request, Unit &unit,
                                                   llvm::LLVMContext &context)
{
    CodeGenerator *generator =
        CreateLLVMCodeGen(compiler.getDiagnostics(), request.source,
                          &compiler.getVirtualFileSystem(), compiler.getHeaderSearchOpts(),
                          compiler.getPreprocessorOpts(), compiler.getCodeGenOpts(), context);
    return std::make_unique<Declarations>(compiler, request, unit, generator);
}

#include "kernels/toolkit/frontend/kernels.h"

#include <clang/AST/Attr.h>
#include <clang/CodeGen/CodeGenABITypes.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Sema/Sema.h>
#include <clang/Sema/TemplateDeduction.h>

#include "kernels/toolkit/frontend/origins.h"

using namespace clang;

static PrintingPolicy full_names(const ASTContext &context)
{
    PrintingPolicy policy = context.getPrintingPolicy();
    policy.FullyQualifiedName = policy.PrintCanonicalTypes = policy.SuppressUnwrittenScope = true;
    policy.AlwaysIncludeTypeForTemplateArgument = true;
    return policy;
}

static std::string spelling_of(const FunctionDecl *function)
{
    std::string spelling;
    llvm::raw_string_ostream stream(spelling);
    function->getNameForDiagnostic(stream, full_names(function->getASTContext()), true);
    /* The host's half is a type of its own. */
    for (size_t at = spelling.find("__fp16"); at != std::string::npos; at = spelling.find("__fp16"))
        spelling.replace(at, strlen("__fp16"), "_Float16");
    return "::" + spelling;
}

static Parameter describe_parameter(const ParmVarDecl *declaration, CodeGenerator &generator)
{
    ASTContext &context = declaration->getASTContext();
    QualType type = declaration->getType().getCanonicalType().getUnqualifiedType();
    Parameter parameter{declaration->getNameAsString(), context.getTypeSize(type) / CHAR_BIT,
                        type->isPointerType(), ""};
    if (type->isBuiltinType() &&
        (type->isIntegerType() || (type->isFloatingType() && parameter.size > 2))) {
        parameter.number_type = type.getAsString(full_names(context));
        parameter.number = CodeGen::convertTypeForMemory(generator.CGM(), type);
    }
    return parameter;
}

Kernel kernel_describe(const FunctionDecl *function, CodeGenerator &generator)
{
    Kernel kernel;
    kernel.name = function->getNameAsString();
    kernel.spelling = spelling_of(function);
    kernel.is_instance = function->isFunctionTemplateSpecialization();
    for (const ParmVarDecl *parameter : function->parameters())
        kernel.parameters.push_back(describe_parameter(parameter, generator));
    return kernel;
}

std::optional<npu_kernel_kind> kernel_qualified_kind(const FunctionDecl *function)
{
    const AnnotateAttr *mark = is_kernel(function) ? find_mark(function, "cores") : nullptr;
    if (!mark || mark->args_size() != 2 || mark->args_begin()[0]->isValueDependent() ||
        mark->args_begin()[1]->isValueDependent())
        return std::nullopt;
    auto count = [&](int index) {
        Expr::EvalResult result;
        return mark->args_begin()[index]->EvaluateAsInt(result, function->getASTContext())
                   ? result.Val.getInt().getExtValue()
                   : 0;
    };
    if (count(0) == 0 || count(1) == 0)
        return count(0) == 0 ? NPU_KERNEL_VECTOR : NPU_KERNEL_CUBE;
    return count(1) == 1 ? NPU_KERNEL_MIX_1_1 : NPU_KERNEL_MIX_1_2;
}

void kernel_prepare_stub(FunctionDecl *function)
{
    ASTContext &context = function->getASTContext();
    for (ParmVarDecl *parameter : function->parameters())
        parameter->addAttr(AnnotateAttr::CreateImplicit(context, "argument", nullptr, 0));
    if (!function->hasSkippedBody())
        return;
    function->setHasSkippedBody(false);
    function->setBody(
        CompoundStmt::Create(context, {}, {}, function->getLocation(), function->getLocation()));
}

FunctionDecl *kernel_make_entry(FunctionDecl *function, Sema &sema)
{
    ASTContext &context = sema.getASTContext();
    SourceLocation place = function->getLocation();
    auto *enter = context.getTranslationUnitDecl()
                      ->lookup(&context.Idents.get("npupool_enter"))
                      .find_first<FunctionTemplateDecl>();
    Expr *name = sema.BuildDeclRefExpr(function, function->getType(), VK_LValue, place);
    TemplateArgumentListInfo arguments(place, place);
    arguments.addArgument(TemplateArgumentLoc(TemplateArgument(name), name));
    sema::TemplateDeductionInfo deduction(place);
    FunctionDecl *entry = nullptr;
    if (!enter || sema.DeduceTemplateArguments(enter, &arguments, entry, deduction) !=
                      TemplateDeductionResult::Success) {
        sema.Diag(place, sema.getDiagnostics().getCustomDiagID(DiagnosticsEngine::Error,
                                                               "this function cannot be a kernel"));
        return nullptr;
    }
    sema.InstantiateFunctionDefinition(place, entry, true, true, true);
    return entry;
}

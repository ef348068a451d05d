#include "kernels/toolkit/frontend/overloads.h"

#include <clang/AST/ExprCXX.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Regex.h>

using namespace clang;

namespace
{

struct Callee {
    std::string owner, name;
    unsigned template_arguments = 0;
};

std::string owner_of(const NamedDecl *function)
{
    const auto *owner = dyn_cast<CXXRecordDecl>(function->getUnderlyingDecl()->getDeclContext());
    return owner ? owner->getNameAsString() : "AscendC";
}

Callee callee_of(const Expr *callee)
{
    if (const auto *set = dyn_cast<OverloadExpr>(callee))
        return {set->getNumDecls() ? owner_of(*set->decls_begin()) : "AscendC",
                set->getName().getAsString(), set->getNumTemplateArgs()};
    const Decl *only = callee->getReferencedDeclOfCallee();
    const auto *function = dyn_cast_or_null<FunctionDecl>(only);
    return function ? Callee{owner_of(function), function->getNameAsString()} : Callee{};
}

std::string kind_of(QualType type)
{
    if (const TagDecl *tag = type->getAsTagDecl())
        return tag->getNameAsString();
    if (!type->isPointerType() && !type->isArrayType())
        return type->isArithmeticType() ? "n" : "?";
    LangAS space = (type->isPointerType() ? type->getPointeeType() : type).getAddressSpace();
    return "*" + std::to_string(isTargetAddressSpace(space) ? toTargetAddressSpace(space) : 0);
}

bool is_listed(const std::string &form, unsigned template_arguments, const Request &request)
{
    auto list =
        llvm::MemoryBuffer::getFile(request.include_folder + "/../share/missing-overloads.txt");
    llvm::Regex entry("^[0-9,]*" + std::to_string(request.chip->family->npu_arch) + ".* " +
                      llvm::Regex::escape(form) + "<([0-9]+)-([0-9]+)>");
    for (StringRef line : llvm::split(list ? (*list)->getBuffer() : "", '\n')) {
        SmallVector<StringRef> parts;
        if (entry.match(line, &parts) && template_arguments >= std::stoul(parts[1].str()) &&
            template_arguments <= std::stoul(parts[2].str()))
            return true;
    }
    return false;
}

} // namespace

std::string overloads_find_missing(const RecoveryExpr &call, const Request &request)
{
    if (call.subExpressions().empty())
        return "";
    Callee callee = callee_of(call.subExpressions().front());
    std::vector<std::string> kinds, words;
    for (const Expr *argument : call.subExpressions().drop_front()) {
        const std::string &kind = kinds.emplace_back(kind_of(argument->getType()));
        words.push_back(kind == "n" ? "number" : kind[0] == '*' ? "pointer" : kind);
    }
    if (!is_listed(callee.owner + "::" + callee.name + "(" + llvm::join(kinds, ",") + ")",
                   callee.template_arguments, request))
        return "";
    return callee.name + (callee.template_arguments ? "<...>(" : "(") + llvm::join(words, ", ") +
           ")";
}

#include "kernels/toolkit/frontend/origins.h"

#include <clang/AST/ASTLambda.h>
#include <clang/AST/Attr.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/Support/Path.h>

using namespace clang;

Origins::Origins(const SourceManager &all_sources, std::string toolkit_folder)
    : sources(all_sources), include_folder(std::move(toolkit_folder) + "/")
{
}

static bool is_system_path(StringRef path)
{
    return path.starts_with("/usr/include/") || path.starts_with("/usr/lib/gcc") ||
           path.starts_with(NPU_CLANG_PREFIX "/");
}

Origin Origins::of(SourceLocation place)
{
    FileID file = sources.getFileID(sources.getSpellingLoc(place));
    auto [entry, is_new] = known.try_emplace(file, Origin::USER);
    OptionalFileEntryRef named = is_new ? sources.getFileEntryRefForID(file) : std::nullopt;
    if (!named)
        return entry->second;
    SmallString<256> path;
    llvm::sys::fs::real_path(named->getName(), path);
    /* The precompiled header holds nothing of the user's, and has its own copy of each file. */
    if (is_system_path(path))
        entry->second = Origin::SYSTEM;
    else if (sources.isLoadedFileID(file) || path.starts_with(include_folder))
        entry->second = Origin::TOOLKIT;
    return entry->second;
}

Origin Origins::of(const FunctionDecl *function)
{
    const FunctionDecl *written = function->getTemplateInstantiationPattern() ?: function;
    written = written->getDefinition() ?: written;
    return of(sources.getExpansionLoc(written->getLocation()));
}

bool Origins::is_model_call(const FunctionDecl *function)
{
    const FunctionDecl *first = function->getFirstDecl();
    if (!first->isExternC() || first->isImplicit() || of(first->getLocation()) != Origin::TOOLKIT)
        return false;
    StringRef path = sources.getFilename(sources.getExpansionLoc(first->getLocation()));
    return llvm::is_contained({"core.h", "cube.h", "matmul.h", "routines.h"},
                              llvm::sys::path::filename(path));
}

const AnnotateAttr *find_mark(const FunctionDecl *function, StringRef name)
{
    const FunctionDecl *pattern = function->getTemplateInstantiationPattern(false);
    for (const FunctionDecl *form : {function, pattern ?: function})
        for (const auto *mark : form->getMostRecentDecl()->specific_attrs<AnnotateAttr>())
            if (mark->getAnnotation() == name)
                return mark;
    return nullptr;
}

bool is_kernel(const FunctionDecl *function)
{
    return find_mark(function, "global");
}

bool is_marked_for_device(const FunctionDecl *function)
{
    if (find_mark(function, "aicore") || is_kernel(function))
        return true;
    const auto *around = dyn_cast_or_null<FunctionDecl>(function->getParentFunctionOrMethod());
    return isLambdaCallOperator(function) && around && is_marked_for_device(around);
}

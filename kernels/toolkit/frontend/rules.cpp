#include "kernels/toolkit/frontend/rules.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ASTLambda.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtCXX.h>
#include <clang/Basic/Builtins.h>

#include "kernels/toolkit/frontend/complaint.h"
#include "kernels/toolkit/frontend/overloads.h"

using namespace clang;

namespace
{

constexpr unsigned EVERY_CHIP = ~0U, BEFORE_950 = ~unsigned{SOC_CORE_950};
constexpr uint64_t FRAME_LIMIT_BYTES = 32768;

struct Rule {
    unsigned chips; /* Bits of enum soc_core. */
    Complaint complaint;
};

constexpr Rule HALF_ARITHMETIC = {
    BEFORE_950,
    {"this chip's scalar unit cannot compute on or compare half or bfloat16_t. Convert the operands to float first",
     "此芯片的标量单元不支持 half 和 bfloat16_t 的运算或比较。请先把操作数转换为 float"}};
constexpr Rule DOUBLE_ARITHMETIC = {
    EVERY_CHIP,
    {"device code has no double at run time. Use float, and write constants as 0.5f",
     "Device 侧代码不支持 double 运算。请改用 float，常量写成 0.5f 的形式"}};
constexpr Rule UNSIGNED_CONVERSION = {
    BEFORE_950,
    {"this chip has no cast between an unsigned integer and a floating-point type. Go through int32_t or int64_t",
     "此芯片不支持无符号整数与浮点数之间的强制转换。请先转换为 int32_t 或 int64_t"}};
constexpr Rule HOST_CALL = {EVERY_CHIP, CALLS_HOST};
constexpr Rule HOST_LAMBDA = {
    EVERY_CHIP,
    {"a lambda is a host function unless it is marked. Write __aicore__ after its parameters",
     "未加修饰的 lambda 是 Host 侧函数。请在参数列表之后加上 __aicore__"}};
constexpr Rule LACKING = {EVERY_CHIP, UNSUPPORTED};
constexpr Rule FEATURE = {
    EVERY_CHIP,
    {"device code cannot use '%0'. Use templates, fixed arrays and the buffers of a TPipe",
     "Device 侧代码不能使用 %0。请改用模板、定长数组和 TPipe 的缓冲区"}};
constexpr Rule LARGE_FRAME = {
    EVERY_CHIP,
    {"this function's variables take %0 bytes, and a stack frame has at most 32768. Keep large arrays in a TBuf",
     "此函数的变量共占 %0 字节，而栈帧最多 32768 字节。大数组请放入 TBuf"}};
constexpr Rule LATE_GLOBAL = {
    EVERY_CHIP,
    {"'%0' gets its value when the program loads, and a card runs nothing then. Make it constexpr, or move it into the kernel",
     "%0 要在程序加载时初始化，而卡上此时不执行任何代码。请改为 constexpr，或移到核函数内"}};

bool is_short_float(QualType type)
{
    return type->isFloat16Type() || type->isHalfType() || type->isBFloat16Type();
}

bool is_double(QualType type)
{
    return type->isRealFloatingType() && !is_short_float(type) &&
           !type->isSpecificBuiltinType(BuiltinType::Float);
}

bool is_unsigned(QualType type)
{
    return type->isUnsignedIntegerType() && !type->isEnumeralType();
}

const Rule *rule_for_operands(QualType type)
{
    return is_double(type) ? &DOUBLE_ARITHMETIC : is_short_float(type) ? &HALF_ARITHMETIC : nullptr;
}

/* Only a cast that is written out is refused: the vendor's own examples divide by a uint32_t. */
const Rule *rule_for_cast(QualType from, QualType to)
{
    if (!from->isArithmeticType() || !to->isArithmeticType())
        return nullptr;
    if (is_double(from) != is_double(to))
        return &DOUBLE_ARITHMETIC;
    bool mixes = (is_unsigned(from) && to->isRealFloatingType()) ||
                 (from->isRealFloatingType() && is_unsigned(to) && !to->isBooleanType());
    return mixes ? &UNSIGNED_CONVERSION : nullptr;
}

const Rule *rule_for_arithmetic(const Expr *expression)
{
    if (const auto *update = dyn_cast<CompoundAssignOperator>(expression))
        return rule_for_operands(update->getComputationLHSType());
    if (const auto *binary = dyn_cast<BinaryOperator>(expression))
        return binary->isAssignmentOp() || binary->isCommaOp()
                   ? nullptr
                   : rule_for_operands(binary->getLHS()->getType());
    if (const auto *unary = dyn_cast<UnaryOperator>(expression))
        return unary->isIncrementDecrementOp() ? rule_for_operands(unary->getType()) : nullptr;
    const auto *cast = dyn_cast<ExplicitCastExpr>(expression);
    return cast ? rule_for_cast(cast->getSubExprAsWritten()->getType(), cast->getType()) : nullptr;
}

/* The programming guide's list of what C++ has and device code lacks. */
const char *lacking_feature(const Stmt *statement)
{
    if (const auto *creation = dyn_cast<CXXNewExpr>(statement))
        return creation->getNumPlacementArgs() == 0 ? "new" : nullptr;
    if (const auto *construction = dyn_cast<CXXConstructExpr>(statement))
        return construction->getConstructor()->getParent()->isDynamicClass() ? "virtual" : nullptr;
    switch (statement->getStmtClass()) {
    case Stmt::CXXDeleteExprClass:
        return "delete";
    case Stmt::CXXThrowExprClass:
        return "throw";
    case Stmt::CXXTryStmtClass:
        return "try";
    case Stmt::CXXTypeidExprClass:
        return "typeid";
    case Stmt::CXXDynamicCastExprClass:
        return "dynamic_cast";
    default:
        return nullptr;
    }
}

class Checker
{
public:
    Checker(ASTContext &ast, Origins &all_origins, const Request &asked)
        : context(ast), origins(all_origins), request(asked)
    {
    }

    void check(const FunctionDecl *function)
    {
        if (const auto *constructor = dyn_cast<CXXConstructorDecl>(function))
            for (const CXXCtorInitializer *initializer : constructor->inits())
                walk(initializer->getInit());
        walk(function->getBody());
        uint64_t bytes = frame_bytes(function->getBody());
        if (bytes > FRAME_LIMIT_BYTES)
            refuse(function->getLocation(), LARGE_FRAME, std::to_string(bytes));
    }

private:
    ASTContext &context;
    Origins &origins;
    const Request &request;

    bool refuse(SourceLocation place, const Rule &rule, const std::string &name = "")
    {
        if (!(rule.chips & request.chip->family->core))
            return false;
        DiagnosticsEngine &engine = context.getDiagnostics();
        DiagnosticIDs &ids = *engine.getDiagnosticIDs();
        engine.Report(place, ids.getCustomDiagID(DiagnosticIDs::Error, rule.complaint.english))
            << name;
        engine.Report(place, ids.getCustomDiagID(DiagnosticIDs::Note, rule.complaint.chinese))
            << name;
        return true;
    }

    /* The compiler works a constant out itself, so no core ever does. */
    bool refuse_unless_constant(const Expr *expression, const Rule &rule,
                                const std::string &name = "")
    {
        return !expression->isEvaluatable(context) && refuse(expression->getExprLoc(), rule, name);
    }

    /* A card has no libm for the likes of __builtin_expf to call. */
    bool needs_maths_library(const FunctionDecl *function)
    {
        unsigned builtin = function->getBuiltinID();
        return builtin && context.BuiltinInfo.isLibFunction(builtin) &&
               function->getReturnType()->isRealFloatingType() &&
               !llvm::is_contained({Builtin::BI__builtin_sqrtf, Builtin::BI__builtin_fabsf,
                                    Builtin::BI__builtin_fmaxf, Builtin::BI__builtin_fminf},
                                   builtin);
    }

    /* A card's compiler has device forms of these, which a host header's must not hide. */
    static bool has_device_form(const FunctionDecl *function)
    {
        if (const auto *method = dyn_cast<CXXMethodDecl>(function))
            return method->getParent()->isInStdNamespace() &&
                   llvm::is_contained({"tuple", "initializer_list", "integral_constant"},
                                      method->getParent()->getName());
        unsigned builtin = function->getBuiltinID();
        return llvm::is_contained({Builtin::BIabs, Builtin::BIlabs, Builtin::BIllabs,
                                   Builtin::BIsqrt, Builtin::BImove, Builtin::BIforward},
                                  builtin) ||
               (builtin && function->getName().starts_with("__")) ||
               function->isReservedGlobalPlacementOperator();
    }

    bool runs_on_device(const FunctionDecl *function)
    {
        return is_marked_for_device(function) || function->isImplicit() ||
               function->isDefaulted() || origins.of(function) == Origin::TOOLKIT ||
               has_device_form(function);
    }

    bool check_call(const Expr *call, const FunctionDecl *callee, const NamedDecl *found = nullptr)
    {
        /* AscendC::Std names parts of the standard library, and a macro of ours may call the model.
         */
        if (!callee || (found && origins.of(found->getLocation()) == Origin::TOOLKIT &&
                        isa<UsingShadowDecl>(found)))
            return false;
        if (isLambdaCallOperator(callee) && origins.of(callee) == Origin::USER)
            return !find_mark(callee, "aicore") && refuse_unless_constant(call, HOST_LAMBDA);
        if (needs_maths_library(callee))
            return refuse_unless_constant(call, HOST_CALL, callee->getNameAsString());
        bool is_ours_alone =
            origins.is_model_call(callee) && origins.of(call->getBeginLoc()) != Origin::TOOLKIT;
        return (is_ours_alone || !runs_on_device(callee)) &&
               refuse_unless_constant(call, HOST_CALL, callee->getQualifiedNameAsString());
    }

    bool check_variable(const DeclRefExpr *use)
    {
        const auto *variable = dyn_cast<VarDecl>(use->getDecl());
        variable = variable && variable->hasGlobalStorage() && !variable->isStaticLocal()
                       ? variable->getDefinition()
                       : nullptr;
        const Expr *value = variable ? variable->getInit() : nullptr;
        return value && !use->isNonOdrUse() && !variable->hasConstantInitialization() &&
               !value->isConstantInitializer(context, variable->getType()->isReferenceType()) &&
               refuse(use->getLocation(), LATE_GLOBAL, variable->getNameAsString());
    }

    bool check_expression(const Expr *expression)
    {
        if (const auto *call = dyn_cast<CallExpr>(expression)) {
            const auto *name = dyn_cast<DeclRefExpr>(call->getCallee()->IgnoreParenImpCasts());
            return check_call(call, call->getDirectCallee(), name ? name->getFoundDecl() : nullptr);
        }
        if (const auto *construction = dyn_cast<CXXConstructExpr>(expression))
            return check_call(construction, construction->getConstructor());
        if (const auto *use = dyn_cast<DeclRefExpr>(expression))
            return check_variable(use);
        const Rule *rule = rule_for_arithmetic(expression);
        return rule && refuse_unless_constant(expression, *rule);
    }

    /* Returns whether the statement was refused, which is enough to say of all that is in it. */
    bool check_statement(const Stmt *statement)
    {
        if (const char *feature = lacking_feature(statement))
            return refuse(statement->getBeginLoc(), FEATURE, feature);
        if (const auto *assembly = dyn_cast<GCCAsmStmt>(statement))
            return !assembly->getAsmString()->getString().empty() &&
                   refuse(assembly->getAsmLoc(), LACKING, "inline assembly");
        if (const auto *call = dyn_cast<RecoveryExpr>(statement)) {
            std::string form = overloads_find_missing(*call, request);
            return !form.empty() && refuse(call->getBeginLoc(), LACKING, form);
        }
        const auto *expression = dyn_cast<Expr>(statement);
        return expression && !expression->isInstantiationDependent() &&
               check_expression(expression);
    }

    void walk(const Stmt *statement)
    {
        if (!statement || isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr, ConstantExpr>(statement) ||
            check_statement(statement))
            return;
        if (const auto *choice = dyn_cast<IfStmt>(statement); choice && choice->isConstexpr())
            return walk(choice->getNondiscardedCase(context).value_or(nullptr));
        if (const auto *member = dyn_cast<CXXDefaultInitExpr>(statement))
            return walk(member->getExpr());
        const auto *declarations = dyn_cast<DeclStmt>(statement);
        const auto *variable =
            declarations ? dyn_cast<VarDecl>(*declarations->decl_begin()) : nullptr;
        if (variable && variable->isConstexpr())
            return;
        for (const Stmt *child : statement->children())
            walk(child);
    }

    /* The toolkit's own objects are larger here than on a card, so they are left out. */
    uint64_t own_bytes(QualType type)
    {
        if (type->isDependentType() || type->isIncompleteType() || !type->isConstantSizeType() ||
            type->isReferenceType())
            return 0;
        if (const ConstantArrayType *array = context.getAsConstantArrayType(type))
            return array->getZExtSize() * own_bytes(array->getElementType());
        const CXXRecordDecl *record = type->getAsCXXRecordDecl();
        if (!record || record->isUnion())
            return context.getTypeSizeInChars(type).getQuantity();
        uint64_t bytes = 0;
        if (origins.of(record->getLocation()) != Origin::TOOLKIT)
            for (const FieldDecl *field : record->fields())
                bytes += own_bytes(field->getType());
        return bytes;
    }

    /* Scopes side by side share their room. */
    uint64_t frame_bytes(const Stmt *statement)
    {
        if (!statement || isa<Expr>(statement))
            return 0;
        uint64_t declared = 0, inner = 0;
        for (const Stmt *child : statement->children()) {
            const auto *declarations = dyn_cast_or_null<DeclStmt>(child);
            if (!declarations) {
                inner = std::max(inner, frame_bytes(child));
                continue;
            }
            for (const Decl *declaration : declarations->decls())
                if (const auto *variable = dyn_cast<VarDecl>(declaration);
                    variable && variable->hasLocalStorage() && variable->isUsed())
                    declared += own_bytes(variable->getType());
        }
        return declared + inner;
    }
};

} // namespace

void rules_check(const FunctionDecl *function, Origins &origins, const Request &request)
{
    Checker(function->getASTContext(), origins, request).check(function);
}

/* The macros with which a hand-written aclnn API adds an operator's kernel to its executor. */
#ifndef OPDEV_LAUNCHER_H
#define OPDEV_LAUNCHER_H

#include "npupool/device.h"
#include "opdev/executor.h"

namespace npupool
{

struct AnyAttribute : npu_any_attribute {
    template <typename T, typename = std::enable_if_t<std::is_arithmetic_v<T> || std::is_enum_v<T>>>
    AnyAttribute(T number)
        : npu_any_attribute{nullptr, static_cast<int64_t>(number), static_cast<double>(number),
                            static_cast<bool>(number)}
    {
    }
    AnyAttribute(const npu_value *array) : npu_any_attribute{array} {}
    AnyAttribute(const char *text) : npu_any_attribute{text} {}
    AnyAttribute(const std::string &text) : npu_any_attribute{text.c_str()} {}
};

struct Inputs {
    std::vector<const npu_value *> values;
};
struct Outputs {
    std::vector<const npu_value *> values;
};
struct Attributes {
    std::vector<AnyAttribute> values;
};
/* Only the AI CPU takes attributes by name. */
struct AttributeNames {
};

/* Points into its parts, which last to the end of the statement that makes it. */
struct NamedCall : npu_named_call {
    template <typename... Parts>
    explicit NamedCall(const char *name, const Parts &...parts) : npu_named_call{name}
    {
        (take(parts), ...);
    }

    aclnnStatus add_to(aclOpExecutor *executor) const
    {
        return npu_executor_add_kernel(executor, this);
    }
    aclnnStatus infer_shapes() const { return npu_infer_shapes(this); }

private:
    void take(const Inputs &part)
    {
        inputs = part.values.data();
        input_count = part.values.size();
    }
    void take(const Outputs &part)
    {
        outputs = part.values.data();
        output_count = part.values.size();
    }
    void take(const Attributes &part)
    {
        attributes = part.values.data();
        attribute_count = part.values.size();
    }
    void take(AttributeNames) {}
};

inline aclnnStatus refuse_ai_cpu(const char *name)
{
    npu_report_unsupported(name);
    return ACLNN_ERR_INNER_FIND_KERNEL_ERROR;
}

} // namespace npupool

namespace ge
{

enum UnknowShapeOpType {
    DEPEND_IN_SHAPE = 1,
    DEPEND_CONST_VALUE,
    DEPEND_SHAPE_RANGE,
    DEPEND_COMPUTE,
};

} // namespace ge

namespace op::internal
{

struct AicpuTaskSpace {
    explicit AicpuTaskSpace(const char *, ge::UnknowShapeOpType = ge::DEPEND_IN_SHAPE, bool = false)
    {
    }
};

} // namespace op::internal

/* clang-format off */
#define OP_INPUT(...) ::npupool::Inputs{std::initializer_list<const npu_value *>{__VA_ARGS__}}
#define OP_OUTPUT(...) ::npupool::Outputs{std::initializer_list<const npu_value *>{__VA_ARGS__}}
#define OP_ATTR(...) ::npupool::Attributes{std::initializer_list<::npupool::AnyAttribute>{__VA_ARGS__}}
#define OP_ATTR_NAMES(...) ::npupool::AttributeNames{}
/* clang-format on */

#define ADD_TO_LAUNCHER_LIST_AICORE(Op, ...) ::npupool::NamedCall(#Op, __VA_ARGS__).add_to(executor)
#define ADD_TO_LAUNCHER_LIST_AICPU(Op, ...) ::npupool::refuse_ai_cpu("AICPU " #Op)
#define INFER_SHAPE(Op, ...) ::npupool::NamedCall(#Op, __VA_ARGS__).infer_shapes()

/* These feed a card's profiler and its cache of executors, and the model has neither. */
#define OP_TYPE_REGISTER(Op)
#define L0_DFX(...)
#define L2_DFX_PHASE_1(...)
#define L2_DFX_PHASE_2(...)

#endif

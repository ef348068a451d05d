"""msopgen gen, with definitions as people write them."""

import json
import re

import pytest

from support.toolkit import generate, shell, succeed, tensor, unary

RICH = {
    "op": "AddRMSNorm",
    "input_desc": [
        tensor("x", "half", "float32"),
        {"name": "gamma", "param_type": "optional", "format": "ND", "type": "fp16, fp32"},
        {**tensor("extras", "bf16", "int8"), "param_type": "dynamic"},
    ],
    "output_desc": [tensor("x", "half", "float32"), tensor("y", "float16", "float")],
    "attr": [
        {"name": "epsilon", "param_type": "optional", "type": "float", "default_value": "1e-5"},
        {"name": "axes", "param_type": "optional", "type": "listInt", "default_value": [0, -1]},
        {"name": "keep", "param_type": "optional", "type": "bool", "default_value": "True"},
        {"name": "default", "param_type": "optional", "type": "string", "default_value": 'a"b'},
        {"name": "count", "type": "int"},
    ],
}


def test_a_fresh_scaffold_builds_with_the_documented_signature(tmp_path):
    generate(tmp_path, [RICH], "-f tf -c ai_core-ascend310B,ai_core-ascend910B")
    generate(tmp_path, [unary("Second", "int32")], "-c ai_core-ascend310B -m 1")
    assert "Ascend310B1" in succeed("bash project/build.sh", tmp_path).stdout

    headers = tmp_path / "project/build_out/packages/vendors/customize/op_api/include"
    names = sorted(path.name for path in headers.iterdir())
    assert names == ["aclnn_add_rms_norm.h", "aclnn_second.h"]
    text = (headers / "aclnn_add_rms_norm.h").read_text()
    parameters = re.search(r"aclnnAddRMSNormGetWorkspaceSize\((.*?)\)", text, re.DOTALL)[1]
    assert [re.sub(r"\w+$", "", each).strip() for each in parameters.split(",")] == [
        "aclTensor *",
        "const aclTensor *",
        "const aclTensorList *",
        "double",
        "const aclIntArray *",
        "bool",
        "char *",
        "int64_t",
        "const aclTensor *",
        "uint64_t *",
        "aclOpExecutor **",
    ]


def test_one_operator_is_picked_from_a_file_saved_on_windows(tmp_path):
    text = json.dumps([unary("First", "fp16"), unary("Second", "fp16")], indent=1)
    (tmp_path / "算子.json").write_text(text, encoding="utf-8-sig", newline="\r\n")
    succeed("msopgen gen -i 算子.json -c ai_core-Ascend910B1 -op Second", tmp_path)
    assert [path.name for path in tmp_path.glob("op_kernel/*.cpp")] == ["second.cpp"]


@pytest.mark.parametrize(
    "definitions, options, words",
    [
        ([], "", "no such operator"),
        ([unary("../Escape", "fp16")], "", "identifier"),
        ([unary("Good", "fp16"), unary("Bad", "fp17")], "", '"fp17"'),
        ([{"op": "NoOutput"}], "", "output_desc"),
        ([{**unary("A", "fp16"), "attr": [{"name": "a", "type": "tensor"}]}], "", '"tensor"'),
        ([unary("A", "fp16")], "-c ai_core-Ascendxxxyy", "Ascendxxxyy"),
        ([unary("A", "fp16")], "-lan py", "-lan cpp"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(tmp_path, definitions, options, words):
    run = generate(tmp_path, definitions, f"-c ai_core-Ascend910B1 {options}")
    assert run.returncode == 1 and words in run.stderr
    assert not (tmp_path / "project").exists()


def test_earlier_work_is_never_overwritten(tmp_path):
    generate(tmp_path, [unary("Mine", "fp16")])
    kernel = tmp_path / "project/op_kernel/mine.cpp"
    kernel.write_text("a week of work")
    assert "exists already" in generate(tmp_path, [unary("Mine", "fp16")]).stderr
    assert kernel.read_text() == "a week of work"


def test_wrong_usage_shows_the_command_line(tmp_path):
    run = shell("msopgen gen -i op.json", tmp_path)
    assert run.returncode == 2 and "-c ai_core-SOC" in run.stderr


def test_the_package_lists_its_operators_parameters(tmp_path):
    generate(tmp_path, [RICH])
    succeed("bash project/build.sh", tmp_path)
    (path,) = tmp_path.glob("project/**/tbe/config/ascend910b/aic-ascend910b-ops-info.json")
    listed = json.loads(path.read_text())["AddRMSNorm"]
    assert listed["input2"] == {"name": "extras", "paramType": "dynamic", "dtype": "bfloat16,int8",
                                "format": "ND,ND"}
    assert listed["attr"] == {"list": "epsilon,axes,keep,default,count"}
    assert listed["attr_axes"] == {"paramType": "optional", "type": "listInt"}

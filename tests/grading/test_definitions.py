"""A learner's definition is what running op_host shows, however it is written."""

from support.edits import HOST, Project
from support.local import run_local


def test_types_that_a_variable_holds_must_fit_the_problem(tmp_path):
    project = Project(tmp_path)
    project.replace(HOST, "this->SetInferShape", """
        std::vector<ge::DataType> types = {ge::DT_FLOAT};
        for (auto *tensor : {&Input("x"), &Output("y")})
            tensor->DataType(types);
        this->SetInferShape""")
    job = run_local(project.folder)
    assert job["verdict"] == "invalid_submission"
    assert "calls the operator with (float16) -> (float16)" in job["message"]

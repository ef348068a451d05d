"""A worker builds a learner's sources once, and never lends the package to another learner."""

from support.edits import KERNEL, Project

REUSED = "your earlier build is used"


def test_only_the_same_user_with_the_same_inputs_skips_the_build(start_pool, tmp_path):
    pool = start_pool(workers=1)
    project = Project(tmp_path)
    project.prepend(KERNEL, "#warning mind the gap")
    learner = pool.add_user()

    def grade(user=learner, **query):
        job = user.grade(project.folder, practice=1, **query)
        return job, REUSED in user.log(job)

    def warnings(job):
        return [finding for finding in job["findings"] if finding["kind"] == "compile"]

    first, reused = grade()
    assert (first["verdict"], reused) == ("accepted", False)
    again, reused = grade()
    assert (again["verdict"], reused) == ("accepted", True)
    assert warnings(again) == warnings(first) != []

    assert not grade(pool.add_user())[1]
    assert not grade(soc="Ascend910B4")[1]
    project.write("op_kernel/CMakeLists.txt", "add_ops_compile_options(ALL OPTIONS -Dhalf=1)\n")
    broken, reused = grade()
    assert (broken["verdict"], reused) == ("compile_error", False)
    assert not grade()[1]

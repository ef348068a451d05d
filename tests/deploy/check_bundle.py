"""`make test-bundle`: the bundle on an older Debian that has no network, compiler or Python."""

import pytest

from support.guide import SINH_CUSTOM, as_an_ordinary_user
from support.paths import ROOT
from support.services import BUNDLE, assert_services_run, boot_and_use_the_cgroup
from support.services import bundle_commands, start_old_host

USES_WHAT_JOBS_GET = """
cmake_minimum_required(VERSION 3.16)
project(uses CXX)
find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
file(WRITE uses.cpp "#include <gtest/gtest.h>\\n#include <nlohmann/json.hpp>\\n"
    "TEST(Json, Parses) { EXPECT_EQ(nlohmann::json::parse(\\"7\\"), 7); }\\n")
add_executable(uses uses.cpp)
target_link_libraries(uses gtest_main gtest)
"""


@pytest.fixture
def machine(site):
    machine = start_old_host(site)
    assert machine.attempt("type -P g++ gcc python3 bwrap").stdout == ""
    libraries = machine.run("ldconfig -p")
    assert not any(name in libraries for name in ("glib", "cjson", "microhttpd", "openblas"))
    assert "libclang" not in libraries
    return machine


def test_an_ordinary_user_grades(machine):
    prefix = "~/'我的 tools'/npupool"
    machine.put("/home/learner", SINH_CUSTOM)
    script = f"""
        mkdir '我的 tools' && tar -xf ~operator/{BUNDLE} -C '我的 tools'
        {prefix}/bin/npupool-setup headers
        ls {prefix}/lib/npupool/ascend-toolkit/model/include/npupool/kernels.gch/2201-*.pch
        {prefix}/bin/npu-worker doctor
        ln -s {prefix}/bin/npuctl
        ./npuctl init {prefix}/share/npupool/problems/sinh/operator.json new
    """
    machine.run(script, user="learner")
    assert "accepted" in machine.run(as_an_ordinary_user(prefix), user="learner")
    assert "accepted" in machine.run("sudo ~learner/npuctl submit SinhCustom --local")


def test_services_grade(machine):
    assert "accepted" in machine.run(bundle_commands())
    assert_services_run(machine)

    machine.put("/home/operator/SinhCustom/uses", {"CMakeLists.txt": USES_WHAT_JOBS_GET})
    script = "cd uses && cmake . && make && ./uses && git init . && python3 -m pytest --version"
    assert "PASSED" in machine.run(f"npuctl exec SinhCustom --time-limit 300 -- sh -c '{script}'")
    machine.put("/home/operator", {"matmul": ROOT / "kernels/problems/matmul/solution"})
    assert "accepted" in machine.run("npuctl submit matmul")


def test_services_start_at_boot_in_a_delegated_cgroup(machine):
    machine.run(bundle_commands())
    boot_and_use_the_cgroup(machine)

"""Metrics, the rules and the dashboard that read them, and logs."""

import json
import re
import subprocess

import pytest

from support.paths import ROOT
from support.pool import Pool
from support.scripted_worker import take_lease

MONITORING = ROOT / "deploy/monitoring"
CHIPS = [
    {"id": "0", "soc": "Ascend910B1", "healthy": True},
    {"id": "1", "soc": "Ascend910B1", "healthy": False, "detail": "too hot"},
]
STAGES = [
    {"name": "build", "state": "done", "wall_ms": 2000},
    {"name": 'a "strange"\n\\name', "state": "failed", "wall_ms": 5},
]


def promtool(*arguments, text=None):
    run = subprocess.run(["promtool", *arguments], input=text, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr


@pytest.fixture(scope="module")
def busy_pool(tmp_path_factory):
    pool = Pool(tmp_path_factory.mktemp("pool"))
    learner = pool.add_user()
    pool.jobs = [learner.submit(b"a", backend="npu") for _ in range(4)]
    card = dict(backend="npu", chips=CHIPS, worker="rack1")
    take_lease(pool, **card).finish("wrong_answer", stages=STAGES, device_us=1_500_000)
    take_lease(pool, **card).release().expect(204)
    take_lease(pool, **card)
    pool.page = pool.anonymous.get("/metrics").text
    yield pool
    pool.stop()


def test_metrics_tell_the_state_of_the_pool(busy_pool):
    promtool("check", "metrics", text=busy_pool.page)
    lines = [line.rpartition(" ") for line in busy_pool.page.splitlines() if line[0] != "#"]
    samples = {name.removeprefix("npupool_"): float(value) for name, _, value in lines}
    expected = {
        'jobs{state="queued",backend="npu"}': 2,
        'jobs{state="queued",backend="cpu"}': 0,
        'jobs{state="running",backend="npu"}': 1,
        'jobs_finished_total{verdict="wrong_answer"}': 1,
        'jobs_finished_total{verdict="system_error"}': 0,
        "card_seconds_total{}": 1.5,
        'workers{backend="npu"}': 1,
        'workers{backend="cpu"}': 0,
        'chips{soc="Ascend910B1",health="healthy"}': 1,
        'chips{soc="Ascend910B1",health="sick"}': 1,
        'queue_wait_seconds_count{backend="npu"}': 1,
        'queue_longest_wait_seconds{backend="cpu"}': 0,
        'stage_seconds_bucket{stage="build",le="1"}': 0,
        'stage_seconds_bucket{stage="build",le="3"}': 1,
        'stage_seconds_sum{stage="build"}': 2,
    }
    assert {name: samples.get(name) for name in expected} == expected
    assert samples['queue_longest_wait_seconds{backend="npu"}'] > 0
    assert samples['queue_wait_seconds_sum{backend="npu"}'] > 0
    assert "rack1" not in busy_pool.page and "learner" not in busy_pool.page


def test_only_jobs_that_a_new_worker_could_take_count_as_startable(start_pool):
    pool = start_pool(config="[jobs]\nmax_running_per_user = 3\n")
    eager, patient = pool.add_user(), pool.add_user()
    for soc in ("ascend910b", "Ascend910B3") * 3:
        eager.submit(b"a", kind="build", backend="npu", soc=soc)
    patient.submit(b"a", kind="build", backend="npu", soc="310P3", toolkit="8.0.0")

    def startable(backend, *socs):
        series = rf'startable_jobs{{backend="{backend}",soc="(\S+)"}} (\d+)'
        counts = dict(re.findall(series, pool.anonymous.get("/metrics").text))
        return [int(counts[soc]) for soc in socs]

    assert startable("npu", "any", "Ascend910B3", "Ascend310P3", "Ascend310B1") == [4, 3, 1, 0]
    assert startable("cpu", "any") == [0]
    for left in (2, 1, 0):
        assert take_lease(pool, backend="npu", socs=["Ascend910B3"]).job
        assert startable("npu", "any", "Ascend910B3") == [left + 1, left]


def test_rules_and_panels_are_valid_and_read_real_metrics(busy_pool, tmp_path):
    promtool("check", "config", MONITORING / "prometheus.yml")
    dashboard = (MONITORING / "dashboard.json").read_text()
    queries = [panel["targets"][0]["expr"] for panel in json.loads(dashboard)["panels"]]
    rules = [{"record": f"panel:{number}", "expr": query} for number, query in enumerate(queries)]
    (tmp_path / "panels.yml").write_text(json.dumps({"groups": [{"name": "all", "rules": rules}]}))
    promtool("check", "rules", tmp_path / "panels.yml")
    used = re.findall(r"npupool_\w+", dashboard + (MONITORING / "alerts.yml").read_text())
    assert set(used) <= set(re.findall(r"^npupool_\w+", busy_pool.page, re.MULTILINE))


@pytest.mark.parametrize(
    "alert, series",
    [
        (None, {'npupool_jobs{state="queued",backend="npu"}': "3+0x30",
                'npupool_workers{backend="npu"}': "1+0x30",
                'npupool_workers{backend="cpu"}': "0+0x30",
                'npupool_chips{health="healthy"}': "8+0x30",
                'npupool_jobs_finished_total{verdict="system_error"}': "9+0x30",
                "npupool_upload_room_bytes": "1e11+0x30"}),
        ("NpupoolDown", {'up{job="npupool"}': "0+0x30"}),
        ("NpupoolNoWorker", {'npupool_jobs{state="queued",backend="npu"}': "3+0x30",
                             'npupool_workers{backend="npu"}': "0+0x30"}),
        ("NpupoolLongWait", {"npupool_queue_longest_wait_seconds": "0+60x30"}),
        ("NpupoolSickChip", {'npupool_chips{health="sick"}': "1+0x30"}),
        ("NpupoolSystemErrors", {'npupool_jobs_finished_total{verdict="system_error"}': "0+1x30"}),
        ("NpupoolServerErrors", {'npupool_http_responses_total{status="5xx"}': "0+1x30"}),
        ("NpupoolDiskNearlyFull", {"npupool_upload_room_bytes": "1e8+0x30"}),
    ],
)
def test_each_alert_fires_on_its_fault_alone(tmp_path, alert, series):
    firing = {
        "expr": 'count by (alertname) (ALERTS{alertstate="firing"})',
        "eval_time": "30m",
        "exp_samples": [{"labels": f'{{alertname="{alert}"}}', "value": 1}] if alert else [],
    }
    inputs = [{"series": name, "values": values} for name, values in series.items()]
    case = {"interval": "1m", "input_series": inputs, "promql_expr_test": [firing]}
    suite = {"rule_files": [str(MONITORING / "alerts.yml")], "tests": [case]}
    (tmp_path / "suite.yml").write_text(json.dumps(suite))
    promtool("test", "rules", tmp_path / "suite.yml")


def test_the_log_follows_each_job_by_its_id(busy_pool):
    lines = [json.loads(line) for line in busy_pool.errors.read_text().splitlines()]
    first, second = ([line for line in lines if line.get("job") == job["id"]]
                     for job in busy_pool.jobs[:2])
    assert [line["event"] for line in first] == ["job_queued", "job_started", "job_finished"]
    assert [line["event"] for line in second[1:3]] == ["job_started", "job_requeued"]
    assert first[-1].items() >= {
        "level": "info", "program": "npud", "worker": "rack1", "verdict": "wrong_answer"
    }.items()

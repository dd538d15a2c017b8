import json
from pathlib import Path

import pytest
from program import isas, refusal, report, run

SIGNATURE = "1efc91dc2647daae"


def test_the_signature_is_pinned_and_every_workload_has_a_rate_for_each_thread_count():
    result = report("bench --time 0.1s --threads 3")
    assert (result["signature"], result["thread_counts"]) == (SIGNATURE, [1, 2, 3])
    assert len(result["workloads"]) == 9
    assert all(len(workload["rates"]) == 3 and min(workload["rates"]) > 0 for workload in result["workloads"])
    assert all(len(workload["spreads"]) == 3 and min(workload["spreads"]) >= 0.05 for workload in result["workloads"])
    assert run("--version").stdout.split()[1] == result["version"] and result["date"].endswith("Z")
    assert result["cpu"] and result["compiler"]


def test_the_signature_is_the_same_on_another_instruction_set():
    assert f"signature {SIGNATURE}\n" in run("bench --time 0.1s --threads 1 --isa", isas()[-2]).stdout


def test_a_comparison_marks_only_what_is_beyond_the_spreads():
    workloads = [
        {"name": "life", "unit": "cell updates", "rates": [5, 1]},  # As version 0.1.0 wrote them.
        {"name": "cave", "unit": "cell updates", "rates": [5, 1], "spreads": [0, 1e15]},
        {"name": "gone", "unit": "games", "rates": [5, 1]},
    ]
    old = {"signature": SIGNATURE, "thread_counts": [7, 1], "workloads": workloads}
    Path("old.json").write_text(json.dumps(old), encoding="utf-16")  # As PowerShell saves it.
    said = run("bench --time 0.1s --threads 1 --compare old.json --json")
    result = json.loads(said.stdout)
    assert "nothing to compare with its 'gone'" in said.stderr
    assert [(each["name"], each["significant"]) for each in result["comparison"]] == [("life", True), ("cave", False)]
    assert result["comparison"][0]["ratio"] == result["workloads"][0]["rates"][0]


@pytest.mark.parametrize(
    "text", ["", "[]", '{"thread_counts": [1], "workloads": [{"name": "life", "unit": "", "rates": [0]}]}']
)
def test_a_file_that_is_no_report_is_refused(text):
    Path("old.json").write_text(text)
    assert "old.json: " in refusal("bench --time 1h --compare old.json")

from program import isas, report, run

SIGNATURE = "1efc91dc2647daae"


def test_the_signature_is_pinned_and_every_workload_has_a_rate_for_each_thread_count():
    result = report("bench --time 0.1s --threads 3")
    assert (result["signature"], result["thread_counts"]) == (SIGNATURE, [1, 2, 3])
    assert len(result["workloads"]) == 7
    assert all(len(workload["rates"]) == 3 and min(workload["rates"]) > 0 for workload in result["workloads"])


def test_the_signature_is_the_same_on_another_instruction_set():
    assert f"signature {SIGNATURE}\n" in run("bench --time 0.1s --threads 1 --isa", isas()[-2]).stdout

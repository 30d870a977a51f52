"""`make soak`: fresh random histories until this many ticks have run."""

import sys

from hypothesis import HealthCheck, Phase, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.histories.machine import Histories
from tests.histories.stage import Stage

if __name__ == "__main__":
    # Shrinking a history takes many minutes. The failing one is printed whole.
    batch = settings(
        max_examples=200,
        stateful_step_count=60,
        deadline=None,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate],
    )
    while Stage.ticks < int(sys.argv[1]):
        run_state_machine_as_test(Histories, settings=batch)
        print(f"{Stage.ticks:,} ticks, no promise broken", flush=True)

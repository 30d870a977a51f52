"""Running two jobs at once, in an order that the test chooses and can repeat."""

from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from threading import Semaphore


def interleave(first, second, turns):
    """Each job is called with `pause`. Only one runs at a time, and at each pause `turns` picks which goes on."""
    go, stopped, unfinished = [Semaphore(0), Semaphore(0)], Semaphore(0), {0, 1}

    def run(number, job):
        def pause():
            stopped.release()
            go[number].acquire()

        go[number].acquire()
        try:
            return job(pause)
        finally:
            unfinished.remove(number)
            stopped.release()

    with ThreadPoolExecutor(2) as threads:
        results = [threads.submit(run, number, job) for number, job in enumerate([first, second])]
        for turn in cycle(turns):
            if not unfinished:
                return [result.result() for result in results]
            go[turn if turn in unfinished else min(unfinished)].release()
            stopped.acquire()

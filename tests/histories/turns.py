"""Running two jobs at once, in an order that the test chooses and can repeat."""

from itertools import cycle

from greenlet import getcurrent, greenlet


def interleave(first, second, turns):
    """Each job is called with `pause`. Only one runs at a time, and at each pause `turns` picks which goes on."""
    pause, picks = getcurrent().switch, cycle(turns)
    jobs = [greenlet(first), greenlet(second)]
    while unfinished := [job for job in jobs if not job.dead]:
        unfinished[next(picks) % len(unfinished)].switch(pause)

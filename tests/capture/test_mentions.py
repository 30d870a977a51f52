from pathlib import Path

import pytest

from memory_backlog.capture.mentions import REACH, find_mentions, strong_placement

HOME = Path("/srv/people/sam")
ROOTS = [HOME / "code/engine-3d", HOME / "code/engine-3d/vendor/libFoo", HOME / "code/web", Path("/opt/api2")]


def placement(text):
    root = strong_placement(find_mentions(text, {root: root for root in ROOTS}, HOME))
    return root and root.name


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("See /srv/people/sam/code/web.", "web"),
        ("See `~/code/web/src/app.ts`", "web"),
        ("$HOME\\code\\web에서", "web"),
        ("~/code/engine-3d/vendor/libFoo/x.c", "libFoo"),
        ("engine-3d, engine-3d, but in /opt/api2", "api2"),
        ("Engine-3D builds slowly, so cache engine-3d.", "engine-3d"),
        ("engine-3d and engine-3d, unlike api2 or the web, the web", "engine-3d"),
        ("~/code/web and /opt/api2", None),
        ("~/code/web-old, ~/code/web.bak and /backup/opt/api2", None),
        ("the web, the web, the web", None),
        ("engine-3d once, and engine-3d-old", None),
        ("engine-3d engine-3d api2 api2", None),
    ],
)
def test_a_placement_is_strong_with_one_path_or_one_telling_name_twice(text, name):
    assert placement(text) == name


@pytest.mark.parametrize("mention", ["/opt/api2", "api2 api2"])
def test_the_first_mention_must_be_within_reach(mention):
    assert placement(" " * (REACH - 1) + mention) == "api2"
    assert placement(" " * REACH + mention) is None

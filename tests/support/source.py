"""Discovering what the source holds, for the tests that keep its map true."""

import ast
from functools import cache
from pathlib import Path

import yaml

ROOT = Path(__file__).parents[2]


@cache
def modules():
    """Each module's syntax tree, by its dotted name."""
    paths = sorted((ROOT / "src").rglob("*.py"))
    names = [".".join(path.relative_to(ROOT / "src").with_suffix("").parts).removesuffix(".__init__") for path in paths]
    return {name: ast.parse(path.read_bytes()) for name, path in zip(names, paths, strict=True)}


def classes():
    return [node for tree in modules().values() for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]


def loops():
    return {node.name: node for node in classes() if node.name.endswith("Loop")}


def ports():
    return [node.name for node in classes() if "Protocol" in map(ast.unparse, node.bases)]


def areas():
    return yaml.safe_load((ROOT / "functional_areas.yml").read_text())["areas"]

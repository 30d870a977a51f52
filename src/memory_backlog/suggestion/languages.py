"""Programming languages: how to tell them in a repository and in a rule, and where their checks live."""

from dataclasses import dataclass

from memory_backlog.suggestion.terms import Term


@dataclass(frozen=True, eq=False)
class Language:
    extensions: str
    """A new file takes the first of these that the repository uses."""
    mention: Term
    linters: str
    """The names of linter configurations, best first."""
    test_folder: str
    test_file: str
    """A template, given the rule's name as `snake` and as `pascal`, and an `extension`."""


LANGUAGES = (
    Language(
        extensions="py",
        mention=Term("python, py, pytest, ruff, mypy, pylint, django, flask, fastapi, pydantic, pandas, sqlalchemy"),
        linters="ruff.toml .ruff.toml .flake8 .pylintrc pyproject.toml setup.cfg",
        test_folder="tests",
        test_file="test_{snake}.py",
    ),
    Language(
        extensions="ts tsx js jsx mjs cjs",
        mention=Term(
            "typescript, javascript, ts, tsx, js, jsx, vue, svelte, eslint, oxlint, vitest, jest, zod, console log",
            shape=r"\bReact\b",
        ),
        linters="""eslint.config.js eslint.config.mjs eslint.config.cjs eslint.config.ts .eslintrc.js .eslintrc.cjs
            .eslintrc.json .eslintrc.yml .eslintrc biome.json biome.jsonc .oxlintrc.json""",
        test_folder="tests",
        test_file="{snake}.test.{extension}",
    ),
    Language(
        extensions="go",
        mention=Term("golang, golangci, goroutine, gofmt", shape=r"\w\.go\b|\b[Ii]n Go\b"),
        linters=".golangci.yml .golangci.yaml .golangci.toml",
        test_folder="tests",
        test_file="{snake}_test.go",
    ),
    Language(
        extensions="rs",
        mention=Term("rust, rs, clippy, serde, tokio"),
        linters="clippy.toml .clippy.toml",
        test_folder="tests",
        test_file="{snake}.rs",
    ),
    Language(
        extensions="rb",
        mention=Term("ruby, rb, rubocop, rspec, activerecord"),
        linters=".rubocop.yml .standard.yml",
        test_folder="test",
        test_file="{snake}_test.rb",
    ),
    Language(
        extensions="java",
        mention=Term("java, checkstyle, lombok"),
        linters="checkstyle.xml pmd.xml",
        test_folder="src/test/java",
        test_file="{pascal}Test.java",
    ),
    Language(
        extensions="kt",
        mention=Term("kotlin, kt, detekt, ktlint"),
        linters="detekt.yml",
        test_folder="src/test/kotlin",
        test_file="{pascal}Test.kt",
    ),
    Language(
        extensions="swift",
        mention=Term("swift, swiftui, swiftlint"),
        linters=".swiftlint.yml",
        test_folder="Tests",
        test_file="{pascal}Tests.swift",
    ),
    Language(
        extensions="cs",
        mention=Term("csharp, roslyn, linq", shape=r"\bC#|\w\.cs\b"),
        linters=".editorconfig",
        test_folder="tests",
        test_file="{pascal}Tests.cs",
    ),
    Language(
        extensions="php",
        mention=Term("php, phpstan, phpunit, laravel"),
        linters="phpstan.neon phpstan.neon.dist phpcs.xml psalm.xml",
        test_folder="tests",
        test_file="{pascal}Test.php",
    ),
    Language(
        extensions="dart",
        mention=Term("dart, flutter"),
        linters="analysis_options.yaml",
        test_folder="test",
        test_file="{snake}_test.dart",
    ),
    Language(
        extensions="cpp cc c",
        mention=Term("cpp, clang", shape=r"\bC\+\+"),
        linters=".clang-tidy",
        test_folder="tests",
        test_file="test_{snake}.{extension}",
    ),
)

"""The ideas that cues are made of. `Term` explains the notation."""

from memory_backlog.suggestion.terms import Term

# How a rule is put

DIRECTIVE = Term("not, always, must, only, use, prefer, instead, rather than, require, ban, forbidden, before")
BAN = Term("not, instead of, rather than, ban, forbidden, deprecated, prefer")
CHOICE = Term("not|always|must|only use|call|write|add|import|reference, instead of, rather than, prefer, ban")
USE = Term("use, using")
# "Never", "always" and "must" in other languages: with a command beside one, the rule is plain enough.
FOREIGN_DIRECTIVE = Term(
    "nunca, siempre, sempre, jamais, toujours, nie, niemals, immer, никогда, всегда",
    shape="不要|禁止|必须|必須|必ず|금지",
)
PITFALL = Term("silently, fail, break, hang, mask, corrupt, crash, clobber, overwrite, kill, swallow, leak")

# What an agent does

COMMAND = Term(
    """git add|commit|push|pull|fetch|merge|rebase|reset|stash|checkout|switch|restore|clean|worktree|branch|tag,
    gh, glab, npm, pnpm, yarn, npx, bun, bunx, pip, uv, poetry, conda, venv, cargo, gradlew, mvn, dotnet, xcodebuild,
    docker run|exec|build|compose, podman, kubectl, terraform apply|destroy, brew, apt, sudo, rm, cd, sed, awk, curl,
    nohup, systemctl, rsync, scp, pkill, pgrep, killall, chmod, psql, powershell, heredoc, python3,
    bash|shell|git command|call""",
    # A flag, a script that is run, or a program with its arguments.
    shape=r"[ `(]--[a-z]{2}|[ `]\./\w|`(?!import |from |with |as |new |use |const |let )[a-z][\w-]* [a-z-][^`(){}=]*`",
)
SHELL = Term("command, cli, shell, bash, zsh, terminal, binary, makefile, dev server, sandbox, pipe")
BANNED_GIT_ACTION = Term(
    """not commit|push|merge|amend|rebase|stash|squash, not auto|git|direct|automatic commit|push|merge,
    force push, not verify flag, destructive git|command|operation, not skip|bypass hook,
    commit|push|merge without permission|approval, only commit|push|merge when|if|after,
    ask|confirm before commit|push|merge"""
)
BANNED_ACTION = Term(
    """not run|rerun|execute|launch|restart|kill|deploy|install|invoke|ssh, not auto deploy|open|run|start,
    not start dev|server, not close issue|pr, ask|confirm|approval|permission before run|deploy|delete|install"""
)
BANNED_EDIT = Term("not edit|modify|touch|overwrite|delete, not hand|manually edit|modify, editable")
FILE = Term("file, folder, directory, generated, vendored, lockfile, migration", shape=r"\w/[\w*]|\w\.[a-z]{2,4}\b")
BRANCHING = Term("worktree, branch, to|on|from|off main|master, rebase, squash")
BRANCH_FIRST = Term(
    "create|creating|use new|feature|fresh|separate branch, branch from|off main|master|develop, use|in worktree"
)
CHECKPOINT = Term(
    """before|after commit|push|merge|pr|deploy|release|edit, before|after every|each,
    before open|create pr|pull, before mark|finish, after change|implement|modify|complete,
    after code|file change|edit, session start|end, start|end of session|every|each, pre push|commit"""
)
STEP = Term(
    """run, rerun, lint, format, typecheck, test, build, rebuild, regenerate, restart, review, audit, fetch, pull,
    backup, commit, push, update, bump, sync"""
)
ROUTINE = Term("always|must run|commit|push|pull|fetch|rebuild|restart|deploy, run full|whole|entire, auto commit|run")
TOOL_CALL = Term("subagent, sub agent, agent|bash|edit|write|task tool|call, tool call, dispatch, mcp, background")

# What is written

CODE = Term(
    # A call, a camelCase name, a tag, or a code span that is written like a member, a type or a decorator.
    shape=r"\w\(\)|\b(?<!-)[a-z]{2,}[A-Z][a-z]|`<[A-Za-z]|`[\w.]+\(|\b[A-Z]\w+\.[A-Z][a-z]|"
    r"`[\w.]+=|`[A-Z][a-z]+[A-Z.]|`[@!]\w+`|`any`"
)
CONSTRUCT = Term(
    """import, export, type annotation|hint|assertion|cast|alias|ignore, ts ignore, noqa, enum, ternary, decorator,
    console log, print statement, unwrap, bare except, inline style|css, magic number|string, raw sql|html|string,
    arrow function, global variable, docstring, jsdoc, css, tailwind, hex, design token, prop, semicolon,
    string literal, wildcard, barrel, lambda, namespace, code|inline comment, comment in code, not comment"""
)
CODE_STYLE = Term(
    """camelcase, pascalcase, snake|kebab|camel case, naming convention, variable|function|class name, line length,
    line|column limit|width, indent, indentation, trailing whitespace|comma|newline, single|double quote, kebabcase,
    code|coding style|convention, file naming, import order, sort import, license|copyright header, nolint"""
)
LINT_RULE = Term("lint|linter|eslint|oxlint|biome|ruff|pylint|clippy|rubocop rule|config|warning|strict")
LINTER = Term("linter, eslint, oxlint, biome, ruff, pylint, mypy, clippy, rubocop, stylelint, shellcheck")
HARDCODING = Term("hardcode, hard code, absolute path")
TEST_SHORTCUT = Term("not mock, not skip|disable test, not sleep")
CHARACTERS = Term(
    "emoji, em|en dash, emdash, non ascii, ascii only, smart|curly quote, british|american|uk|us english|spelling"
)
WORDING = Term("not use|write word|term|phrase, banned|forbidden word|term|phrase")
ATTRIBUTION = Term(
    "co author|authored|authorship, coauthor, coauthored, ai|claude attribution, signed off, conventional commit"
)
COMMIT_MESSAGE = Term("commit message|subject|title|body|trailer|prefix|format, pr title")

# What the product does

INVARIANT = Term(
    """idempotent, idempotency, invariant, backward|backwards compatible|compatibility, round trip, deterministic,
    atomically, in transaction, transactional, not break|regress, off by one, race condition,
    fail closed|loudly|hard, regression test, stay|keep|kept in sync, parity"""
)
OBLIGATION = Term("must, should, always, never")
BEHAVIOUR = Term(
    """must|should|always return|raise|throw|reject|handle|preserve|persist|match|sum|equal|survive|render|validate,
    must|should|always|not exceed|crash|expose|truncate|round, must|should not return|throw|raise|fail|block|lose"""
)
RUNTIME = Term(
    """endpoint, api response, query, cache, parser, handler, payload, schema, serialize, pagination, timezone,
    calculation, compute, formula, null, fallback, timeout, retry, webhook, tenant, database, db"""
)

# What a change must pass

CI = Term("ci, github action, gitlab ci, ci cd, required|status check, branch protection, merge queue")
CI_GATE = Term(
    """ci must, ci|check green|pass before, green ci, wait for ci, in|by|via|through ci, ci gate|job|workflow|step,
    coverage threshold|gate|floor, 100|90|80 coverage, 100|90|80 test|code|line|branch coverage"""
)
COMPANION = Term("changelog, release note, version bump, bump version, update doc|documentation|readme, test coverage")
EACH_CHANGE = Term(
    """every|each|same pr|pull|commit|release, same change, every|each feature|change|fix, with|alongside code change,
    every|each|all new feature|endpoint|function|code, every|each|all code|bug change|fix, pr must|need|require"""
)
NEEDS_TESTS = Term(
    "need|require|include|have|add|write test, ship|come with test, covered by test, add|write|include unit|regression"
)

# What only the agent can judge

MANNER = Term(
    """terse, concise, brief answer|reply, verbose, verbosity, tone, preamble, filler, jargon, plain english|language,
    honest, honesty, blunt, sycophancy, sycophantic, flattery, apologize, apology, communication, trailing summary,
    short|direct answer|reply|response, response|working|collaboration|writing|output style,
    respond|reply|answer|speak in, push back, pushback, step by step, one at time, one question|step, nag, lecture"""
)
CONVERSATION = Term(
    """explain, explanation, ask, answer, reply, discuss, discussion, suggest, suggestion, propose, recommend,
    recommendation, offer, summarize, summary, question, tell, remind, mention, conversation, chat, present option,
    clarify, clarification, teach, say, report, cite, narrate"""
)
LICENCE = Term("not ask before|for|first|permission|user|whether, not need to ask|confirm, not confirmation needed")
AUTONOMY = Term(
    """without ask|wait|confirm, not ask|pause|wait|stop, autonomous, autonomously, autonomy,
    proactive, proactively, just execute|proceed|act, keep going|work, authorize, is allowed, permit"""
)
DILIGENCE = Term(
    """assume, assumption, guess, speculate, speculation, fabricate, invent, hallucinate, root cause, investigate,
    diagnose, evidence, hypothesis, blindly, trust, claim, conclude, understand, think, research, judge, empirically,
    infer, before declare|claim|report|answer, verify before|against|first|actual,
    check|read|search existing|doc|source|actual, double check, believe, distinguish, conflate, confuse"""
)
TASTE = Term(
    """scope, over engineer, overengineer, keep simple, simplest, simplicity, minimal, shortcut, hack, cosmetic,
    speculative, premature, yagni, readability, elegant, aesthetic, taste, philosophy, mindset, principle, tradeoff,
    trade off, priority, prioritize, unsolicited, unrequested, unilaterally, approach, judgement, judgment"""
)
DELIBERATION = Term("plan, decision, decide, option, choice, intent, brainstorm, triage, interpret, estimate")
DESIGN = Term("ux, layout, look and feel, visual, polish, narrative, audience, terminology")
WISH = Term("user prefer|want|like|dislike|expect|value|hate, preference")

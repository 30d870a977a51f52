PYTHON ?= python3
UV_VERSION := 0.13.15
UV := .uv/bin/uv
BIN := .venv/bin
CLIENTS := @anthropic-ai/claude-code@2.1.358 @openai/codex@0.177.3 @google/gemini-cli@0.72.0 @github/copilot@1.0.102

.PHONY: tick test lint soak fuzz bench accuracy agents schema fleet container kubernetes

# A real tick on this repository's own mirrors. It needs no account and commits nothing: see `git diff`.
tick: .venv/.synced
	MEMORY_BACKLOG_BRANCH="$$(git branch --show-current)" $(BIN)/memory-backlog tick --tracker local --publish none

# Coverage slows everything down, so it is measured only where it must be complete.
test: .venv/.synced
	$(BIN)/pytest -q tests/planning --cov=memory_backlog.planning --cov-branch --cov-report=term-missing:skip-covered --cov-fail-under=100
	$(BIN)/pytest -q -n auto --ignore=tests/planning

lint: .venv/.synced
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/memory-backlog check

soak: .venv/.synced
	$(BIN)/python -m tests.histories.soak 100000

fuzz: .venv/.synced
	$(BIN)/pytest -q -n auto -m hypothesis --hypothesis-profile=fuzz --ignore=tests/histories

# BESIDE=PATH also measures the build whose command is at PATH, such as an earlier release's.
bench: .venv/.synced
	$(BIN)/python -m benchmarks.speed
	$(BIN)/python -m benchmarks.guards
	$(BIN)/python -m benchmarks.steps
	$(BIN)/python -m benchmarks.history

# The published figures on guards, redaction and recipe suggestions.
accuracy: .venv/.synced
	$(BIN)/python benchmarks/commands
	$(BIN)/python -m benchmarks.redaction
	$(BIN)/python -m benchmarks.drafts

# Has the four real clients, with a scripted model and no network, meet a guard. Needs npm, unshare and ip.
agents: .venv/.synced
	npm install --no-save --prefix .clients $(CLIENTS)
	REAL_CLIENTS=.clients $(BIN)/pytest -q tests/real_agents

# Draws the pictures in docs/ afresh, from real runs.
.PHONY: pictures
pictures: .venv/.synced
	$(BIN)/python docs/pictures.py

# Validates our GraphQL against GitHub's published schema. Needs npm.
schema: .venv/.synced
	$(BIN)/python -m tests.schema

# Builds the image, and has it file an issue and push. Needs buildah and root.
container: .venv/.synced
	$(BIN)/python -m tests.container

# 1,000 repositories over four shards, at the real pace of writes. It takes about ten minutes.
fleet: .venv/.synced
	$(BIN)/python -m benchmarks.fleet

# Has a real API server read the manifests. Needs etcd, kube-apiserver and kubectl.
kubernetes: .venv/.synced
	$(BIN)/python -m tests.kubernetes

.venv/.synced: pyproject.toml uv.lock | $(UV)
	$(UV) sync --locked --compile-bytecode --quiet --python $(PYTHON)
	@touch $@

# uv installs from the lock file. It lives in a folder of its own, so that nothing is installed outside the checkout.
$(UV):
	$(PYTHON) -m venv .uv
	.uv/bin/pip install --quiet --disable-pip-version-check uv==$(UV_VERSION)

# Every target first installs what it needs into .venv. Pass flags with ARGS: make chat ARGS="--as Ada"

PYTHON ?= python3

BIN := .venv/bin
INSTALLED := .venv/installed
PYTEST := $(BIN)/python -m tests.with_postgres $(BIN)/pytest --numprocesses auto --dist worksteal

# Container images often set this, and every process would then compile all that it imports again.
unexport PYTHONDONTWRITEBYTECODE

# With piped input, stdin and stdout belong to the conversation.
ASIDE := </dev/null >&2

.NOTPARALLEL:
.PHONY: help install chat run docs format test lint check-rest check-postgres check-chaos check-benchmarks check-installs check-model check

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-17s %s\n", $$1, $$2 }' Makefile

install: $(INSTALLED) ## Make .venv, with every extra and the developer's tools

chat: $(INSTALLED) ## Talk in the terminal
	@exec $(BIN)/threadkeep chat $(ARGS)

run: $(INSTALLED) ## Connect to Discord and Slack
	@exec $(BIN)/threadkeep run $(ARGS)

docs: $(INSTALLED) ## Generate the reference pages and config.schema.json
	$(BIN)/python -m docs.generate

format: $(INSTALLED) ## Format the code, and fix what ruff can
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

test: $(INSTALLED) ## Run the quick tests
	$(PYTEST) --part quick $(ARGS)

lint: $(INSTALLED) ## Check style, types, package borders, dependencies and the generated files
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/deptry .
	$(BIN)/python -m docs.generate --check

check-rest: $(INSTALLED) ## Run the tests that `make test` leaves out
	$(PYTEST) --part rest $(ARGS)

check-postgres: $(INSTALLED) ## Run the scenarios again, on PostgreSQL
	TEST_DATABASE=postgres $(PYTEST) --part one-platform tests/scenarios tests/console/test_pages.py $(ARGS)

check-chaos: $(INSTALLED) ## Kill the bot at random, and count lost and doubled answers
	$(BIN)/python -m benchmarks.chaos --short

check-benchmarks: $(INSTALLED) ## Run the benchmarks at a tiny size, for their results
	$(PYTEST) tests/checks/benchmarks.py $(ARGS)

check-installs: $(INSTALLED) ## Install the wheel and the git URL elsewhere, and talk to each
	$(BIN)/python -m tests.checks.installs

check-model: $(INSTALLED) ## Hold conversations with the embedded model; downloads it once
	$(BIN)/python -m tests.checks.real_model

check: lint test check-rest check-postgres check-chaos check-benchmarks check-installs check-model ## All that CI checks

$(BIN)/uv:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
		echo "Threadkeep needs Python 3.11 or later, and $(PYTHON) is older or missing:" \
			"install one, and name it as in \`make chat PYTHON=python3.12\`." >&2; exit 1; }
	@echo "Making .venv" >&2
	@$(PYTHON) -m venv .venv $(ASIDE)
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check uv $(ASIDE)

$(INSTALLED): pyproject.toml | $(BIN)/uv
	@echo "Installing Threadkeep into .venv" >&2
	@$(BIN)/uv pip install --quiet --python $(BIN)/python --editable ".[anthropic,google,local,mcp,postgres,semantic]" --group dev $(ASIDE)
	@touch $@

PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e

.PHONY: demo run test lint bench heights catalogs

demo: .venv/.demo
	$(BIN)/nimbot demo $(ARGS)

run: .venv/.run
	$(BIN)/nimbot run

# Collecting the tests first compiles them once, which spares each worker from doing it. For that,
# Python must be allowed to keep bytecode.
test: export PYTHONDONTWRITEBYTECODE =
test: lint
	@$(BIN)/pytest -qq --collect-only >/dev/null || true
	$(BIN)/pytest -q -n 4 --dist worksteal $(ARGS)

bench: .venv/.run
	$(BIN)/python -m benchmarks $(ARGS)

heights: .venv/.browser
	$(BIN)/python -m benchmarks.heights $(ARGS)

catalogs: .venv/.dev
	$(BIN)/python -m bot.locales $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) .
	@touch $@

.venv/.demo .venv/.dev .venv/.browser: .venv/.%: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) ".[$*]"
	@touch $@

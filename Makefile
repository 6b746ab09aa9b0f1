PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: all generate test test-slow lint

all: generate

generate: $(VENV)/.installed
	$(BIN)/dtypespec generate

# Needs no ML runtime. A test that needs a missing compiler skips and says why.
test: $(VENV)/.installed
	$(BIN)/pytest -n auto --maxprocesses 4 --dist loadfile -m "not slow and not runtime"

test-slow: $(VENV)/.installed
	$(BIN)/pytest -n auto --maxprocesses 4 -m "slow and not runtime"

lint: $(VENV)/.installed
	$(BIN)/pip install --quiet --editable ".[test,lint]"
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# Installing compiles the core.
$(VENV)/.installed: pyproject.toml $(wildcard core/*.[ch] core/*.py)
	$(PYTHON) -m venv $(VENV)
	@# The editable install looks for this package, which `generate` may have yet to write.
	mkdir -p generated/python/dtypespec_kernels
	$(BIN)/pip install --quiet --editable ".[test]"
	touch $@

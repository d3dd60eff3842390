PYTHON ?= python3.14
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: demo test lint bench

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[dev]"
	$(BIN)/python -m pip install --quiet --upgrade --no-warn-conflicts --target .venv/duckdb-1.4 "duckdb==1.4.*"
	touch $@

demo: .venv/installed
	$(BIN)/polarity demo

test: .venv/installed
	$(BIN)/pytest -m "not slow" --numprocesses auto --dist loadfile

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/sqlfluff lint --processes 2 dbt_like_sql

bench: .venv/installed
	$(BIN)/python -m benchmarks

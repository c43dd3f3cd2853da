PYTHON ?= python3
BIN := .venv/bin
PYTHON_READY := .venv/.installed
NODE_READY := village_web/node_modules/.installed
PAGE := village_web/dist/index.html
PAGE_SOURCES := $(shell find village_web/src village_web/public assets -type f) $(wildcard village_web/*.html village_web/*.ts)

.PHONY: run demo web test test-services test-slow lint format generate bench shots strips film-strips clean

## Serve the live village. Pass flags as: make run ARGS="--docker tcp://127.0.0.1:2375"
run: web
	$(BIN)/village serve $(ARGS)

## Serve the simulated village.
demo: web
	$(BIN)/village demo $(ARGS)

web: $(PYTHON_READY) $(PAGE)

## Every test that needs no other server. Browser tests need Chromium on PATH.
test: web
	cd village_web && npm test --silent
	$(BIN)/pytest -m "not services and not slow" --numprocesses 2 --dist loadfile

## The tests against a real Docker daemon and nginx, and of installing the package.
test-services: web
	$(BIN)/pytest -m services

## Three simulated days on a full stage.
test-slow: $(PYTHON_READY)
	$(BIN)/pytest -m slow -s

lint: $(PYTHON_READY) $(NODE_READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	cd village_web && npm run --silent check

format: $(PYTHON_READY) $(NODE_READY)
	$(BIN)/ruff check --select I --fix
	$(BIN)/ruff format
	cd village_web && npm run --silent format

## Write the wire types and JSON Schemas from the pydantic models.
generate: $(PYTHON_READY) $(NODE_READY)
	$(BIN)/python -m tools.generate

bench: web
	$(BIN)/python -m tests.benchmarks

shots: web
	$(BIN)/python -m tools.shots $(ARGS)

strips: web
	$(BIN)/python -m tools.strips $(ARGS)

film-strips: web
	$(BIN)/python -m tools.film_strips $(ARGS)

clean:
	rm -rf .venv village_web/node_modules village_web/dist

$(PYTHON_READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

$(NODE_READY): village_web/package-lock.json
	cd village_web && npm ci --no-audit --no-fund
	touch $@

$(PAGE): $(NODE_READY) $(PAGE_SOURCES)
	cd village_web && npm run --silent build

include blender/assets.mk

# Needs Python 3.11+ and make, and Node 20.19+ with npm to check and test the page.
# Each target installs what else it needs.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
PYTEST := $(BIN)/python -m pytest -n 2 --dist worksteal
TRAIN := $(BIN)/python -m tienlen.lab.training
GAME ?= northern
WEIGHTS := tienlen/bots/$(if $(filter northern,$(GAME)),northern,weights).npz
FUZZ_SECONDS ?= 60
PAGE_TOOLS := service/node_modules/.package-lock.json

.PHONY: help play test test-slow test-all test-oldest lint format proto bench train pool fuzz picture screenshots translations lock
.DEFAULT_GOAL := help

help: ## List these targets
	@sed -n 's/^\([a-z-]*\):.*## \(.*\)/\1:\2/p' Makefile | while IFS=: read -r name text; do \
		printf '  make %-14s %s\n' "$$name" "$$text"; done

play: $(VENV)/.base ## Play against three bots; flags go in ARGS="--level hard"
	@$(BIN)/tienlen play $(ARGS)

test: $(VENV)/.with-test ## Run the quick tests
	$(PYTEST) -m "not slow" $(ARGS)

test-slow: $(addprefix $(VENV)/.with-,test dev postgres cluster train rl fuzz browser) $(PAGE_TOOLS) ## Run the slow tests
	$(PYTEST) -m slow $(ARGS)

test-all: test test-slow ## Run every test

test-oldest: $(VENV)/.with-dev ## Run the quick tests on the lowest stated version of each dependency
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(VENV)-oldest
	$(BIN)/uv pip install --quiet --python $(VENV)-oldest --resolution lowest-direct -e ".[test]"
	$(VENV)-oldest/bin/python -m pytest -n 2 --dist worksteal -m "not slow" $(ARGS)

lint: $(addprefix $(VENV)/.with-,dev postgres train rl) $(PAGE_TOOLS) ## Check style, types, import direction, the proto, its stubs and the page
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/buf lint
	$(BIN)/buf breaking --against proto/released.binpb
	$(BIN)/python proto/generate.py --check
	cd service && $(abspath $(BIN))/buf generate && npm run --silent lint

format: $(VENV)/.with-dev $(PAGE_TOOLS) ## Format the code
	$(BIN)/ruff check --fix --select I .
	$(BIN)/ruff format .
	cd service && npm run --silent format

proto: $(VENV)/.with-dev ## Write the Python stubs from proto/
	$(BIN)/python proto/generate.py

bench: $(addprefix $(VENV)/.with-,test bench rl) ## Measure speed and strength; ARGS="speed" picks some
	$(BIN)/python -m tests.bench $(ARGS)

train: $(VENV)/.with-train ## Train a network further, or resume, and install it; GAME=standard, ARGS="--rounds N"
	$(TRAIN) --folder build/training/$(GAME) --seed 2 $(ARGS) --game $(GAME) --start $(WEIGHTS) --install

pool: $(VENV)/.with-train ## Train the networks that the coach is measured against
	for run in "1 small 40" "2 small 40" "3 small 130" "4 small 130" "5 small 20" "6 small 20" "7 full 1600"; do \
	  set -- $$run; $(TRAIN) --folder build/pool/$$1 --shape $$2 --seed 10$$1 --rounds $$3 && \
	  cp build/pool/$$1/weights.npz tests/bench/pool/$$1.npz || exit 1; \
	done

fuzz: $(VENV)/.with-test $(VENV)/.with-fuzz ## Fuzz the parsers and the service, FUZZ_SECONDS each
	for file in tests/fuzz/fuzz_*.py; do \
		$(BIN)/python -m tests.fuzz.$$(basename $$file .py) -max_total_time=$(FUZZ_SECONDS) || exit 1; done

picture: $(VENV)/.with-test $(VENV)/.with-browser ## Make the README's pictures from real games
	$(BIN)/python -m docs.picture
	$(BIN)/python -m docs.phones

screenshots: $(VENV)/.with-test $(VENV)/.with-browser ## Save every screen of the page in build/screenshots
	$(BIN)/python -m tests.web.screens build/screenshots $(ARGS)

translations: $(VENV)/.base ## Update and compile the message catalogues
	$(BIN)/python -m tienlen.wording.catalogues

lock: $(VENV)/.with-dev ## Pin the development versions in constraints.txt
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		--extra test --extra dev --extra postgres --extra cluster --extra bench --extra browser --extra rl \
		pyproject.toml -o constraints.txt $(ARGS)

$(VENV)/.base: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "tienlen needs Python 3.11 or newer; name one with PYTHON=")'
	@echo "Installing into $(VENV), once…" >&2
	@test -x $(BIN)/pip || $(PYTHON) -m venv $(VENV)
	@$(INSTALL) -e .
	@touch $@

$(PAGE_TOOLS): service/package-lock.json
	cd service && npm ci --silent

$(VENV)/.with-%: $(VENV)/.base
	$(INSTALL) -e ".[$*]" $(PINS)
	@touch $@

# PyTorch is pinned here, as what it depends on differs from one build of it to the next.
# The example in examples/ppo.py trains with sb3-contrib.
$(VENV)/.with-train: PINS = torch==2.13.0 sb3-contrib==2.9.2

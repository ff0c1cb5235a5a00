# Each target does its own set-up. Written for GNU make 3.81, which macOS ships.

WEB := gateway/web
# Tools that the machine lacks are put in .tools/bin.
TOOLS := PATH="$$PWD/.tools/bin:$$PATH"
PROVIDE := $(TOOLS) sh scripts/provide.sh
NPM := $(TOOLS) npm --prefix $(WEB)
BUF := $(TOOLS) $(WEB)/node_modules/.bin/buf

PYTHON_PACKAGES := .venv/.installed
WEB_PACKAGES := $(WEB)/node_modules/.package-lock.json
APP := gateway/classmesh_gateway/static/index.html
# Folders are listed too, so that deleting a file rebuilds the app.
APP_SOURCES := $(shell find $(WEB)/* -name node_modules -prune -o ! -name '* *' -print)

.PHONY: run setup test lint bench test-cluster test-image manifests test-model generate node broker
.DELETE_ON_ERROR:

# Flags go in ARGS, as in: make run ARGS="--port 9000"
run: setup
	@exec .venv/bin/classmesh up $(ARGS)

setup: $(APP) broker

test: setup node
	@$(PROVIDE) chromium
	$(NPM) test
	$(TOOLS) .venv/bin/pytest $(ARGS)

lint: $(PYTHON_PACKAGES) $(WEB_PACKAGES) node
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports --no-logo
	$(BUF) lint
	$(BUF) format --diff --exit-code
	$(TOOLS) sh scripts/check-generated.sh
	$(NPM) run lint

bench: setup
	.venv/bin/python -m bench $(ARGS)

# The tests that keep data run again on PostgreSQL and MinIO.
STORE_TESTS := tests/admin/test_backup.py tests/platform/test_stores.py tests/storage tests/school tests/learning tests/generation \
	tests/classroom/test_replicas.py tests/classroom/test_rest.py tests/media/test_provider_voice.py

test-cluster: setup
	@$(PROVIDE) postgres
	@$(PROVIDE) minio
	@for tool in nats kubernetes seaweedfs prometheus traefik compose; do $(PROVIDE) $$tool || exit; done
	$(TOOLS) .venv/bin/pytest --stores=cluster $(STORE_TESTS) tests/cluster $(ARGS)

# Needs root, and takes minutes, so CI leaves it out.
test-image: broker
	@$(PROVIDE) postgres
	@$(PROVIDE) minio
	@$(PROVIDE) buildah
	$(TOOLS) .venv/bin/pytest --stores=cluster --capture=no tests/cluster/check_image.py $(ARGS)

manifests:
	@$(PROVIDE) kubernetes
	PATH="$$HOME/.cache/classmesh-dev/kubernetes/bin:$$PATH" sh deploy/render.sh deploy/k8s

test-model: setup
	$(TOOLS) .venv/bin/python -m tests.model.prepare
	$(TOOLS) .venv/bin/pytest tests/model --real-model

generate: $(PYTHON_PACKAGES) $(WEB_PACKAGES) node
	$(BUF) format --write
	$(BUF) generate

node:
	@$(PROVIDE) node

broker: $(PYTHON_PACKAGES)
	@.venv/bin/python -m classmesh.local.install

$(PYTHON_PACKAGES): requirements.lock pyproject.toml
	@$(PROVIDE) uv
	test -x .venv/bin/python || $(TOOLS) uv venv --quiet --clear --python '>=3.11,<3.15' .venv
	$(TOOLS) uv pip install --quiet --python .venv --compile-bytecode --requirement requirements.lock
	$(TOOLS) uv pip install --quiet --python .venv --no-deps --editable .
	@touch $@

$(WEB_PACKAGES): $(WEB)/package-lock.json | node
	$(NPM) ci --include=dev --no-audit --no-fund
	@touch $@

$(APP): $(APP_SOURCES) $(WEB_PACKAGES) | node
	$(NPM) run build -- --logLevel warn

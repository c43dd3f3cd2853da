# Building the models needs Python 3.11 (for bpy), Node and, for pictures, Chromium.
ASSETS_PYTHON ?= python3.11
ASSETS_VENV := .venv-assets
ASSETS_READY := $(ASSETS_VENV)/ready
ASSETS_PACKER := village_web/node_modules/.bin/gltfpack
# One thread, so that sums are added in the same order on every machine.
BLENDER := OPENBLAS_NUM_THREADS=1 $(ASSETS_VENV)/bin/python -m blender

.PHONY: assets cast-sheets lint-assets test-assets

$(ASSETS_READY): blender/requirements.txt
	$(ASSETS_PYTHON) -m venv $(ASSETS_VENV)
	$(ASSETS_VENV)/bin/pip install --quiet -r blender/requirements.txt
	touch $@

$(ASSETS_PACKER):
	cd village_web && npm ci

include blender/island/island.mk

assets: island $(ASSETS_READY) | $(ASSETS_PACKER)
	$(BLENDER) cast
	$(BLENDER) portraits
	$(BLENDER) icons

cast-sheets: $(ASSETS_READY) | $(ASSETS_PACKER)
	$(BLENDER) sheets
	cp shots/cast/cast.jpg docs/images/cast.jpg

lint-assets: $(ASSETS_READY)
	$(ASSETS_VENV)/bin/mypy --config-file blender/mypy.ini --cache-dir .cache/mypy-assets

test-assets: $(ASSETS_READY) | $(ASSETS_PACKER)
	OPENBLAS_NUM_THREADS=1 $(ASSETS_VENV)/bin/python -m pytest -o addopts= --noconftest tests/blender

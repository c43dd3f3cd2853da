#!/usr/bin/env bash
# Installs Ollama from conda-forge and a small chat model into .cache/ollama, where the tests look
# for them. It needs micromamba.
set -euo pipefail
folder="$(cd "$(dirname "$0")/.." && pwd)/.cache/ollama"

micromamba create --yes --quiet --prefix "$folder/program" --channel conda-forge 'ollama=0.24.0=cpu*'
"${PYTHON:-python3}" -m venv "$folder/hub"
"$folder/hub/bin/pip" install --quiet huggingface_hub
"$folder/hub/bin/hf" download HuggingFaceTB/SmolLM2-360M-Instruct --quiet --local-dir "$folder/model" \
  config.json generation_config.json model.safetensors special_tokens_map.json \
  tokenizer.json tokenizer_config.json

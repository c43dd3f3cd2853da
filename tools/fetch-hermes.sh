#!/usr/bin/env bash
# Installs Hermes Agent into .cache/hermes, where the tests look for it. It has an environment of its
# own, since it pins other versions of the Village's dependencies. Its webhook platform needs aiohttp,
# and the desk's tools its `mcp` extra.
set -euo pipefail
folder="$(cd "$(dirname "$0")/.." && pwd)/.cache/hermes"

"${PYTHON:-python3}" -m venv "$folder"
"$folder/bin/pip" install --quiet 'hermes-agent[mcp]==0.19.0' aiohttp==3.14.1

#!/usr/bin/env bash
# Installs Glances, which one benchmark compares the Village with, into .cache/glances.
set -euo pipefail
folder="$(cd "$(dirname "$0")/.." && pwd)/.cache/glances"

"${PYTHON:-python3}" -m venv "$folder"
"$folder/bin/pip" install --quiet 'glances[web,containers]==4.5.8'

#!/usr/bin/env bash
# Installs the pinned packages into .venv. It needs uv, and Python 3.11 or later.
set -euo pipefail
cd "$(dirname "$0")"

uv venv --quiet --allow-existing --python "${RELAY_PYTHON:->=3.11}" .venv
uv pip sync --quiet --python .venv requirements.txt

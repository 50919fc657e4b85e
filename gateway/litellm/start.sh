#!/usr/bin/env bash
# Runs LiteLLM's proxy on 127.0.0.1:PORT, with each model at STUB_ORIGIN. It is ready when /health/liveliness answers.
set -euo pipefail
cd "$(dirname "$0")"

[ $# = 2 ] || { echo "usage: start.sh PORT STUB_ORIGIN, as in: start.sh 4000 http://127.0.0.1:8099" >&2; exit 2; }
[ -x .venv/bin/litellm ] || { echo "LiteLLM is not installed: run $PWD/install.sh" >&2; exit 1; }
port=$1 stub=${2%/}

settings=(
  # config.yaml reads these.
  STUB_ORIGIN="$stub" STUB_V1="$stub/v1" STUB_V1BETA="$stub/v1beta"
  # Without this, it loads any .env file in a folder above.
  LITELLM_MODE=PRODUCTION
  LITELLM_TELEMETRY_DISABLED=true
  # It uses its bundled copy of each list, and downloads none.
  LITELLM_LOCAL_MODEL_COST_MAP=True
  LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS=True
  LITELLM_LOCAL_AUTOROUTER_PRESETS=True
  LITELLM_LOCAL_BLOG_POSTS=True
  LITELLM_LOCAL_POLICY_TEMPLATES=True
  HF_HUB_OFFLINE=1
  AWS_EC2_METADATA_DISABLED=true
)

# An empty environment keeps the caller's keys, proxies and database from it.
exec env -i PATH="$PATH" "${settings[@]}" .venv/bin/litellm --config config.yaml --host 127.0.0.1 --port "$port"

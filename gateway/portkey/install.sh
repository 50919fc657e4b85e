#!/usr/bin/env bash
# Installs the pinned packages into node_modules. It needs Node.js 22 or later, and npm.
set -euo pipefail
cd "$(dirname "$0")"

[ node_modules/.package-lock.json -nt package-lock.json ] ||
  npm ci --ignore-scripts --no-audit --no-fund --loglevel=error

#!/bin/sh
# Grades the Codex CLI, which really runs three echo commands. The arguments go to relay grade.
set -eu

# Codex takes its address from its configuration, and wants its home outside the temporary folder.
export CODEX_HOME="$HOME/.cache/relay-codex"
mkdir -p "$CODEX_HOME"
cat >"$CODEX_HOME/config.toml" <<'END'
model_provider = "relay"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
otel.metrics_exporter = "none"
features = { plugins = false, remote_plugin = false, apps = false, daemon_auto_start = false, daemon_updates = false }

[model_providers.relay]
name = "relay"
env_key = "OPENAI_API_KEY"
END

# The stub calls only function tools. With a model that it does not know, Codex offers its shell as one.
# It retries an HTTP 500 about 30 times, hence the timeout.
relay grade --timeout 70s --call 'exec_command={"cmd":"echo one"}' --call 'exec_command={"cmd":"echo two"}' \
  --call 'exec_command={"cmd":"echo three"}' "$@" -- \
  codex exec -m stub --skip-git-repo-check --ephemeral -c 'model_providers.relay.base_url={base_url}' "Say hello"

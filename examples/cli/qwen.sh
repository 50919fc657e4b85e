#!/bin/sh
# Grades Qwen Code over MCP, in a throwaway home. The arguments go to relay grade.
set -eu
HOME=$(mktemp -d)
cd "$HOME"
export QWEN_USAGE_STATISTICS_ENABLED=0 QWEN_TELEMETRY_ENABLED=0 OPENAI_MODEL=stub
mkdir .qwen
echo '{"general":{"enableAutoUpdate":false}}' >.qwen/settings.json

relay grade --jobs 3 --mcp "$@" -- qwen "Say hello" --auth-type openai --max-session-turns 20 \
  --mcp-config '{"mcpServers":{"relay":{"httpUrl":"{mcp_url}","trust":true,"alwaysLoadTools":true}}}'

title: Portkey
pinned: package.json
version_pattern: '"@portkey-ai/gateway": "(.+)"'
source: node_modules/@portkey-ai/gateway
health: /
# It passes the client's key on to the provider.
key: dummy-provider-key
note: >-
  The open-source gateway ran with its defaults, which have no retries, and was held to loopback. It has no telemetry.
  It does not translate the other pairs. As npm installs it, with @hono/node-server 1.19.20, every stream but those
  from Gemini and Converse fails with HTTP 500, since it appends to headers that are immutable. That is most of the loud
  cells, and hides what those streams would lose. With 1.13.5 of that package they get through.
routes:
  - client: chat
    provider: chat
    base: /v1
    model: gpt-6-luna
    headers: &openai
      - "x-portkey-provider: openai"
      - "x-portkey-custom-host: {stub}/v1"
  - client: chat
    provider: messages
    base: /v1
    model: claude-sonnet-5
    headers: &anthropic
      - "x-portkey-provider: anthropic"
      - "x-portkey-custom-host: {stub}/v1"
  - client: chat
    provider: gemini
    base: /v1
    model: gemini-3.5-flash
    headers:
      - "x-portkey-provider: google"
      - "x-portkey-custom-host: {stub}"
  - client: chat
    provider: converse
    base: /v1
    model: global.anthropic.claude-sonnet-4-6
    headers: &bedrock
      - "x-portkey-provider: bedrock"
      - "x-portkey-custom-host: {stub}"
      - "x-portkey-aws-region: us-east-1"
      - "x-portkey-aws-access-key-id: dummy-access-key"
      - "x-portkey-aws-secret-access-key: dummy-secret-key"
  - client: responses
    provider: responses
    base: /v1
    model: gpt-6-luna
    headers: *openai
  - client: messages
    provider: messages
    base: /v1
    model: claude-sonnet-5
    headers: *anthropic
  - client: messages
    provider: converse
    base: /v1
    model: global.anthropic.claude-sonnet-4-6
    headers: *bedrock

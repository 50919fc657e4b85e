title: LiteLLM
pinned: requirements.txt
version_pattern: '(?m)^litellm==(\S+)'
source: .venv/lib/python*/site-packages/litellm
health: /health/liveliness
# master_key in config.yaml
key: sk-dummy-gateway-key
note: >-
  Its proxy ran with the models in gateway/litellm/config.yaml and its default two retries. Telemetry, downloads and
  cooldowns were off. Converse is left out as a client's API, since LiteLLM only passes that through.
  From Messages to chat, the provider is hosted_vllm, since by default an openai model is asked on Responses.
routes:
  - {client: chat, provider: chat, base: /v1, model: to-chat}
  - {client: chat, provider: responses, base: /v1, model: to-responses-prefixed}
  - {client: chat, provider: messages, base: /v1, model: to-messages}
  - {client: chat, provider: gemini, base: /v1, model: to-gemini}
  - {client: chat, provider: converse, base: /v1, model: to-converse}
  - {client: responses, provider: chat, base: /v1, model: to-chat}
  - {client: responses, provider: responses, base: /v1, model: to-responses}
  - {client: responses, provider: messages, base: /v1, model: to-messages}
  - {client: responses, provider: gemini, base: /v1, model: to-gemini}
  - {client: responses, provider: converse, base: /v1, model: to-converse}
  - {client: messages, provider: chat, base: /v1, model: to-chat-vllm}
  - {client: messages, provider: responses, base: /v1, model: to-responses}
  - {client: messages, provider: messages, base: /v1, model: to-messages}
  - {client: messages, provider: gemini, base: /v1, model: to-gemini}
  - {client: messages, provider: converse, base: /v1, model: to-converse}
  - {client: gemini, provider: chat, base: /v1beta, model: to-chat}
  - {client: gemini, provider: responses, base: /v1beta, model: to-responses-prefixed}
  - {client: gemini, provider: messages, base: /v1beta, model: to-messages}
  - {client: gemini, provider: gemini, base: /v1beta, model: to-gemini}
  - {client: gemini, provider: converse, base: /v1beta, model: to-converse}

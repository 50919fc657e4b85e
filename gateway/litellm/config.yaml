# LiteLLM's own configuration. A model is named for the API that its provider speaks.
model_list:
  # From GPT-5.4 on, LiteLLM sends a request with tools and a reasoning effort to the Responses API instead.
  - model_name: to-chat
    litellm_params:
      model: openai/gpt-5.2
      api_base: os.environ/STUB_V1
      api_key: dummy-provider-key
      # Only the Responses route reads this.
      use_chat_completions_api: true

  # The Messages route sends every openai/ model to the Responses API. The setting that stops it holds for all models.
  - model_name: to-chat-vllm
    litellm_params:
      model: hosted_vllm/openai/gpt-oss-120b
      api_base: os.environ/STUB_V1
      api_key: dummy-provider-key

  # The Responses and Messages routes use the Responses API unasked.
  - model_name: to-responses
    litellm_params:
      model: openai/gpt-6-luna
      api_base: os.environ/STUB_V1
      api_key: dummy-provider-key

  # The Chat Completions and Gemini routes need the prefix.
  - model_name: to-responses-prefixed
    litellm_params:
      model: openai/responses/gpt-6-luna
      api_base: os.environ/STUB_V1
      api_key: dummy-provider-key

  - model_name: to-messages
    litellm_params:
      model: anthropic/claude-sonnet-5
      api_base: os.environ/STUB_ORIGIN
      api_key: dummy-provider-key

  - model_name: to-gemini
    litellm_params:
      model: gemini/gemini-3.5-flash
      api_base: os.environ/STUB_V1BETA
      api_key: dummy-provider-key

  # Without converse/, the Messages route uses Bedrock's InvokeModel.
  - model_name: to-converse
    litellm_params:
      model: bedrock/converse/global.anthropic.claude-sonnet-4-6
      aws_bedrock_runtime_endpoint: os.environ/STUB_ORIGIN
      aws_region_name: us-east-1
      aws_access_key_id: dummy-access-key
      aws_secret_access_key: dummy-secret-key

general_settings:
  # It does not start without one.
  master_key: sk-dummy-gateway-key

router_settings:
  # After a scripted error it would refuse the model for some seconds, in every other scenario too.
  disable_cooldowns: true

litellm_settings:
  disable_hf_tokenizer_download: true

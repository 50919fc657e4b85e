import { OpenAIModel } from "@strands-agents/sdk/models/openai";

/** @param {import("../plumbing/js/job.js").Job} job */
export function connect({ settings, ...job }) {
	// Held equal: maxTokens would always be sent as max_completion_tokens.
	const params = {
		[settings.max_tokens_field]: settings.max_tokens || undefined,
		temperature: settings.temperature ?? undefined,
		seed: settings.seed ?? undefined,
		...settings.extra,
	};

	return new OpenAIModel({
		api: "chat",
		modelId: job.model,
		apiKey: job.api_key,
		clientConfig: {
			baseURL: job.base_url,
			maxRetries: job.retries ? undefined : 0, // Held equal
		},
		params, // Held equal
	});
}

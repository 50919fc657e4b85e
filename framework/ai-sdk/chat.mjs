import { createOpenAICompatible } from "@ai-sdk/openai-compatible";

/** @param {import("../plumbing/js/job.js").Job} job */
export function connect({ settings, ...job }) {
	// Held equal: maxOutputTokens would always be sent as max_tokens.
	const relay = {
		[settings.max_tokens_field]: settings.max_tokens || undefined,
		temperature: settings.temperature ?? undefined,
		seed: settings.seed ?? undefined,
		...settings.extra,
	};

	const provider = createOpenAICompatible({
		name: "relay",
		baseURL: job.base_url,
		apiKey: job.api_key,
		includeUsage: settings.stream_usage, // Held equal
	});
	return { model: provider.chatModel(job.model), providerOptions: { relay } };
}

import { ChatAnthropic } from "@langchain/anthropic";

/** @param {import("../plumbing/js/job.js").Job} job */
export function connect({ settings, ...job }) {
	return new ChatAnthropic({
		model: job.model,
		apiKey: job.api_key,
		// Anthropic's client adds /v1 itself.
		anthropicApiUrl: job.base_url.replace(/\/v1$/, ""),
		maxTokens: settings.max_tokens || undefined, // Held equal
		temperature: settings.temperature ?? undefined, // Held equal
		invocationKwargs: settings.extra, // Held equal
		maxRetries: 0, // Held equal
	});
}

import { createAnthropic } from "@ai-sdk/anthropic";

/** @param {import("../plumbing/js/job.js").Job} job */
export function connect({ settings, ...job }) {
	// Held equal: the SDK drops extra fields that it has no option for.
	const equal = {
		maxOutputTokens: settings.max_tokens || undefined,
		temperature: settings.temperature ?? undefined,
		providerOptions: { anthropic: settings.extra },
	};

	const anthropic = createAnthropic({
		baseURL: job.base_url,
		apiKey: job.api_key,
	});
	return { model: anthropic(job.model), ...equal };
}

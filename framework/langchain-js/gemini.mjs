import { ChatGoogle } from "@langchain/google";

/**
 * A streamed reply has it only among its additional_kwargs.
 * @type {import("./agent.mjs").Stop}
 */
export const stopOf = (reply) =>
	reply.response_metadata.finishReason ?? reply.additional_kwargs.finishReason;

/** @param {import("../plumbing/js/job.js").Job} job */
export function connect({ settings, ...job }) {
	// Held equal: it takes only its own options, and turns a budget into a level for newer models.
	const { generationConfig, safetySettings } = Object(settings.extra);
	const { thinkingConfig, ...generation } = Object(generationConfig);
	const equal = {
		maxOutputTokens: settings.max_tokens || undefined,
		temperature: settings.temperature ?? undefined,
		seed: settings.seed ?? undefined,
		...generation,
		...thinkingConfig,
		safetySettings,
		maxRetries: job.retries ? undefined : 0,
	};

	return new ChatGoogle({
		model: job.model,
		apiKey: job.api_key,
		// It adds the version itself.
		endpoint: job.base_url.replace(/\/v1$/, ""),
		...equal, // Held equal
	});
}

import { createAnthropic } from "@ai-sdk/anthropic";
import { aisdk } from "@openai/agents-extensions/ai-sdk";

export { reply } from "./messages.bridge.mjs"; // bridge

/** @param {import("../plumbing/js/job.js").Job} job */
export function connect({ settings, ...job }) {
	// Held equal: the AI SDK drops extra fields that it has no option for.
	const modelSettings = {
		maxTokens: settings.max_tokens || undefined,
		temperature: settings.temperature ?? undefined,
		providerData: { providerOptions: { anthropic: settings.extra } },
	};

	const anthropic = createAnthropic({
		baseURL: job.base_url,
		apiKey: job.api_key,
	});
	return { model: aisdk(anthropic(job.model)), modelSettings };
}

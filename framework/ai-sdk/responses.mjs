import { createOpenAI } from "@ai-sdk/openai";

/** @param {import("../plumbing/js/job.js").Job} job */
export function connect({ settings, ...job }) {
	// Held equal: only a model that counts as reasoning is sent an effort, and most then get no temperature.
	// The SDK drops extra fields that it has no option for.
	const { effort } = Object(settings.extra.reasoning);
	const reasoning = effort && {
		reasoningEffort: effort,
		reasoningSummary: null,
		forceReasoning: true,
	};
	const equal = {
		maxOutputTokens: settings.max_tokens || undefined,
		temperature: settings.temperature ?? undefined,
		providerOptions: { openai: { ...settings.extra, ...reasoning } },
	};

	const openai = createOpenAI({ baseURL: job.base_url, apiKey: job.api_key });
	return { model: openai.responses(job.model), ...equal };
}

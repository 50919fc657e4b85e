import { ChatOpenAI } from "@langchain/openai";

/** @param {import("../plumbing/js/job.js").Job} job */
export function connect({ settings, ...job }) {
	// Held equal: maxTokens overwrites the field that it picks for the model.
	const picked = /^(o\d|gpt-[56](?!-chat))/.test(job.model)
		? "max_completion_tokens"
		: "max_tokens";
	const limit = settings.max_tokens || undefined;
	const equal = {
		maxTokens: settings.max_tokens_field === picked ? limit : undefined,
		temperature: settings.temperature ?? undefined,
		modelKwargs: {
			[settings.max_tokens_field]: limit,
			seed: settings.seed ?? undefined,
			...settings.extra,
		},
		streamUsage: settings.stream_usage,
		maxRetries: job.retries ? undefined : 0,
	};

	return new ChatOpenAI({
		model: job.model,
		apiKey: job.api_key,
		configuration: { baseURL: job.base_url },
		...equal, // Held equal
	});
}

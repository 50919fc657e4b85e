import { ChatOpenAI } from "@langchain/openai";

/**
 * finish_reason is only the reply's status here, which is "completed" for a refusal too.
 * @type {import("./agent.mjs").Stop}
 */
export const stopOf = (reply) =>
	reply.response_metadata.normalized_finish_reason;

/** @param {import("../plumbing/js/job.js").Job} job */
export function connect({ settings, ...job }) {
	return new ChatOpenAI({
		model: job.model,
		apiKey: job.api_key,
		configuration: { baseURL: job.base_url },
		useResponsesApi: true,
		maxTokens: settings.max_tokens || undefined, // Held equal
		temperature: settings.temperature ?? undefined, // Held equal
		modelKwargs: settings.extra, // Held equal
		maxRetries: job.retries ? undefined : 0, // Held equal
	});
}

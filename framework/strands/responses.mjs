import { OpenAIModel } from "@strands-agents/sdk/models/openai";

/** @param {import("../plumbing/js/job.js").Job} job */
export function connect({ settings, ...job }) {
	return new OpenAIModel({
		modelId: job.model,
		apiKey: job.api_key,
		clientConfig: {
			baseURL: job.base_url,
			maxRetries: job.retries ? undefined : 0, // Held equal
		},
		maxTokens: settings.max_tokens || undefined, // Held equal
		temperature: settings.temperature ?? undefined, // Held equal
		params: settings.extra, // Held equal
	});
}

/**
 * A result's toString() would add the reasoning, which this model keeps.
 * @param {import("@strands-agents/sdk").AgentResult} result
 */
export const answer = ({ lastMessage }) =>
	lastMessage.content
		.map((block) => (block.type === "textBlock" ? block.text : ""))
		.join("");

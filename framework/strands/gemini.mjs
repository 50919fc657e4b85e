import { GoogleModel } from "@strands-agents/sdk/models/google";
import { clientTimeout } from "./remedies.mjs"; // remedies

/** @param {import("../plumbing/js/job.js").Job} job */
export function connect({ settings, ...job }) {
	// Held equal: the shared settings. Google's client does not retry unless asked to.
	const params = {
		maxOutputTokens: settings.max_tokens || undefined,
		temperature: settings.temperature ?? undefined,
		seed: settings.seed ?? undefined,
	};

	return new GoogleModel({
		modelId: job.model,
		apiKey: job.api_key,
		clientConfig: {
			vertexai: false, // Held equal
			httpOptions: {
				// Google's client adds the version itself.
				baseUrl: job.base_url.replace(/\/v1$/, ""),
				extraBody: settings.extra, // Held equal
				...clientTimeout(job), // remedies
			},
		},
		params, // Held equal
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

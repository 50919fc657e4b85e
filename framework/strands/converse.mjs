import { BedrockModel } from "@strands-agents/sdk/models/bedrock";

export { promptTokens } from "./converse.bridge.mjs"; // bridge

/** @param {import("../plumbing/js/job.js").Job} job */
export function connect({ settings, ...job }) {
	// Held equal: in additionalArgs, an inferenceConfig would replace the model's own.
	const { inferenceConfig, ...additionalArgs } = Object(settings.extra);
	const equal = {
		maxTokens: settings.max_tokens || undefined,
		temperature: settings.temperature ?? undefined,
		...inferenceConfig,
		additionalArgs,
	};

	return new BedrockModel({
		modelId: job.model,
		region: "us-east-1",
		clientConfig: {
			endpoint: job.base_url,
			credentials: { accessKeyId: job.api_key, secretAccessKey: job.api_key },
			maxAttempts: job.retries ? undefined : 1, // Held equal
		},
		...equal, // Held equal
	});
}

/**
 * A result's toString() would add the reasoning, which this model keeps. Text with a citation is a block of its own kind.
 * @param {import("@strands-agents/sdk").AgentResult} result
 */
export const answer = ({ lastMessage }) =>
	lastMessage.content
		.flatMap((block) => {
			if (block.type === "citationsBlock") return block.content;
			return block.type === "textBlock" ? [block] : [];
		})
		.map(({ text }) => text)
		.join("");

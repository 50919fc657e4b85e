import { BedrockRuntimeClient } from "@aws-sdk/client-bedrock-runtime";
import { ChatBedrockConverse } from "@langchain/aws";

/**
 * A streamed reply has it in the event that brought it.
 * @type {import("./agent.mjs").Stop}
 */
export const stopOf = ({ response_metadata: metadata }) =>
	Object(metadata.messageStop ?? metadata).stopReason;

/** @param {import("../plumbing/js/job.js").Job} job */
export function connect({ settings, ...job }) {
	// Held equal: its options have the names of the API's fields.
	const { inferenceConfig, ...extra } = Object(settings.extra);
	const equal = {
		maxTokens: settings.max_tokens || undefined,
		temperature: settings.temperature ?? undefined,
		...inferenceConfig,
		...extra,
	};

	// endpointHost is always https, and an endpoint in clientOptions is overwritten.
	const region = "us-east-1";
	const client = new BedrockRuntimeClient({
		region,
		endpoint: job.base_url,
		credentials: { accessKeyId: job.api_key, secretAccessKey: job.api_key },
		maxAttempts: job.retries ? undefined : 1, // Held equal
	});
	return new ChatBedrockConverse({
		model: job.model,
		region,
		client,
		...equal, // Held equal
	});
}

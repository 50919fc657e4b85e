import { createAmazonBedrock } from "@ai-sdk/amazon-bedrock";

/** @param {import("../plumbing/js/job.js").Job} job */
export function connect({ settings, ...job }) {
	// Held equal: among the provider's options, an inferenceConfig would replace the SDK's own.
	const { inferenceConfig, ...amazonBedrock } = Object(settings.extra);
	const equal = {
		maxOutputTokens: settings.max_tokens || undefined,
		temperature: settings.temperature ?? undefined,
		topP: inferenceConfig?.topP,
		stopSequences: inferenceConfig?.stopSequences,
		providerOptions: { amazonBedrock },
	};

	const bedrock = createAmazonBedrock({
		baseURL: job.base_url,
		region: "us-east-1",
		accessKeyId: job.api_key,
		secretAccessKey: job.api_key,
	});
	return { model: bedrock(job.model), ...equal };
}

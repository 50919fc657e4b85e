import { createGoogle } from "@ai-sdk/google";

/** @param {import("../plumbing/js/job.js").Job} job */
export function connect({ settings, ...job }) {
	// Held equal: the SDK takes only its own options, among which are some fields of generationConfig.
	const { generationConfig, ...extra } = Object(settings.extra);
	const equal = {
		maxOutputTokens: settings.max_tokens || undefined,
		temperature: settings.temperature ?? undefined,
		seed: settings.seed ?? undefined,
		providerOptions: { google: { ...extra, ...generationConfig } },
	};

	const google = createGoogle({ baseURL: job.base_url, apiKey: job.api_key });
	return { model: google(job.model), ...equal };
}

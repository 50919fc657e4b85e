/**
 * BedrockModel reports the cache beside inputTokens, where OpenAIModel has it inside.
 * @type {import("./bridge.mjs").Count}
 */
export const promptTokens = (usage) =>
	usage.inputTokens +
	(usage.cacheReadInputTokens ?? 0) +
	(usage.cacheWriteInputTokens ?? 0);

/** @type {import("./bridge.mjs").Reply} */
export function reply(span) {
	if (span.type !== "generation" || !span.output) return;
	/** @type {{content?: string, tool_calls?: import("openai").OpenAI.ChatCompletionMessageFunctionToolCall[]}} */
	const { content, tool_calls } = span.output[0]?.choices?.[0]?.message ?? {};
	const calls = tool_calls?.map((call) => ({ id: call.id, ...call.function }));
	return { kind: "model", text: content, calls };
}

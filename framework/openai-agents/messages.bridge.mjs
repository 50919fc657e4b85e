/** @type {import("./bridge.mjs").Reply} */
export function reply(span) {
	if (span.type !== "generation" || !span.output) return;
	const items =
		/** @type {import("@openai/agents").protocol.OutputModelItem[]} */ (
			span.output
		);
	const text = items
		.flatMap((item) => (item.type === "message" ? item.content : []))
		.map((part) => (part.type === "output_text" ? part.text : ""))
		.join("");
	const calls = items
		.filter((item) => item.type === "function_call")
		.map(({ callId: id, name, arguments: input }) => ({
			id,
			name,
			arguments: input,
		}));
	return { kind: "model", text, calls };
}

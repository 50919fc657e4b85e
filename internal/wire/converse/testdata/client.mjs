// Plays one tool round with each model in both modes, through the AWS SDK that is installed in the working directory.
// Its arguments are the URL and the models.

import { createRequire } from "node:module";

/** @typedef {Record<string, any>} Json */

const { BedrockRuntime } = createRequire(`${process.cwd()}/`)("@aws-sdk/client-bedrock-runtime");
const [endpoint, ...models] = process.argv.slice(2);
const client = new BedrockRuntime({ endpoint });
const toolConfig = { tools: [{ toolSpec: { name: "f", inputSchema: { json: { type: "object" } } } }] };

/** @param {AsyncIterable<Json>} events */
async function assemble(events) {
	/** @type {Json[]} */
	const blocks = [];
	let usage;
	for await (const { contentBlockStart: start, contentBlockDelta: piece, metadata } of events) {
		if (start) blocks[start.contentBlockIndex] = start.start;
		if (piece) {
			blocks[piece.contentBlockIndex] ??= {};
			add(blocks[piece.contentBlockIndex], piece.delta);
		}
		if (metadata) usage = metadata.usage;
	}
	for (const { toolUse } of blocks) if (toolUse) toolUse.input = JSON.parse(toolUse.input || "{}");
	const content = blocks.filter((block) => Object.keys(block).length > 0);
	return { output: { message: { role: "assistant", content } }, usage };
}

/** @param {Json} block @param {Json} delta */
function add(block, { text, toolUse, toolResult, reasoningContent }) {
	if (text) block.text = (block.text ?? "") + text;
	if (toolUse) block.toolUse.input = (block.toolUse.input ?? "") + toolUse.input;
	if (toolResult) block.toolResult.content = toolResult;
	if (reasoningContent?.redactedContent) block.reasoningContent = reasoningContent;
	else if (reasoningContent) {
		block.reasoningContent ??= { reasoningText: {} };
		const held = block.reasoningContent.reasoningText;
		for (const [key, piece] of Object.entries(reasoningContent)) held[key] = (held[key] ?? "") + piece;
	}
}

/** @param {string} modelId @param {boolean} stream @param {Json[]} messages */
async function ask(modelId, stream, messages) {
	const request = { modelId, messages, toolConfig };
	const { output, usage } = stream
		? await assemble((await client.converseStream(request)).stream)
		: await client.converse(request);
	/** @type {Json[]} */
	const blocks = output.message.content;
	const uses = blocks.map((block) => block.toolUse).filter((use) => use && use.type !== "server_tool_use");
	const content = uses.map(({ toolUseId }) => ({ toolResult: { toolUseId, content: [{ text: "1" }] } }));
	messages.push(output.message, { role: "user", content });
	const parts = blocks.flatMap((block) => block.citationsContent?.content ?? block);
	return {
		text: parts.map((part) => part.text ?? "").join(""),
		calls: uses.map((use) => ({ id: use.toolUseId, name: use.name, arguments: JSON.stringify(use.input) })),
		input: usage.inputTokens + (usage.cacheReadInputTokens ?? 0) + (usage.cacheWriteInputTokens ?? 0),
		output: usage.outputTokens,
	};
}

const outcomes = [];
for (const model of models) {
	for (const stream of [false, true]) {
		const messages = [{ role: "user", content: [{ text: "Go." }] }];
		try {
			const replies = [await ask(model, stream, messages), await ask(model, stream, messages)];
			outcomes.push({ model, stream, replies });
		} catch (error) {
			outcomes.push({ model, stream, error: String(error) });
		}
	}
}
client.destroy();
console.log(JSON.stringify(outcomes));

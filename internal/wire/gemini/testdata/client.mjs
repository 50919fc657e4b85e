// Plays one tool round in a chat of @google/genai's, in both modes, with each model that its arguments name.
// It uses the SDK that is installed in the working directory.

import { createRequire } from "node:module";

/** @typedef {Record<string, any>} Json */

console.warn = () => {}; // it warns of each reply that is more than text
const { GoogleGenAI } = createRequire(`${process.cwd()}/`)("@google/genai");
const client = new GoogleGenAI({});
const config = { tools: [{ functionDeclarations: [{ name: "f", parameters: { type: "OBJECT" } }] }] };

/** @param {Json} chat @param {boolean} stream @param {string | Json[]} message */
async function send(chat, stream, message) {
	const heard = { text: "", calls: /** @type {Json[]} */ ([]), input: 0, output: 0 };
	const chunks = stream ? await chat.sendMessageStream({ message }) : [await chat.sendMessage({ message })];
	for await (const { text = "", functionCalls = [], usageMetadata: usage } of chunks) {
		heard.text += text;
		for (const { id, name, args } of functionCalls) heard.calls.push({ id, name, arguments: JSON.stringify(args) });
		heard.input = usage.promptTokenCount;
		heard.output = (usage.candidatesTokenCount ?? 0) + (usage.thoughtsTokenCount ?? 0);
	}
	return heard;
}

const outcomes = [];
for (const model of process.argv.slice(2)) {
	for (const stream of [false, true]) {
		const chat = client.chats.create({ model, config });
		try {
			const first = await send(chat, stream, "Go.");
			const response = { output: "1" };
			const results = first.calls.map(({ id, name }) => ({ functionResponse: { id, name, response } }));
			outcomes.push({ model, stream, replies: [first, await send(chat, stream, results)] });
		} catch (error) {
			outcomes.push({ model, stream, error: String(error) });
		}
	}
}
console.log(JSON.stringify(outcomes));

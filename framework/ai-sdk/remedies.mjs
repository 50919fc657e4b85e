// The remedies that the findings offer. None is on unless the job names it.

/** @import { Job, Tool } from "../plumbing/js/job.js" */
import { tool, wrapLanguageModel } from "ai";
import { z } from "zod";

/**
 * Returns the agent's settings that the job's remedy replaces.
 * @param {Job} job
 * @param {typeof import("./chat.mjs").connect} connect
 * @param {[string, import("ai").Tool][]} tools
 */
export function remedy(job, connect, tools) {
	if (!job.remedy) return {};
	switch (job.remedy) {
		case "typed-tools":
			return { tools: Object.fromEntries([...tools, ...job.tools.map(typed)]) };
		case "check-reply": {
			const { model } = connect(job);
			return { model: wrapLanguageModel({ model, middleware: checkReply }) };
		}
		default:
			throw new Error(`unknown remedy "${job.remedy}"`);
	}
}

/** @param {Tool} raw */
const typed = (raw) => [
	raw.name,
	tool({
		description: raw.description,
		inputSchema: typeOf(raw),
		execute: (input) => raw.call(JSON.stringify(input)),
	}),
];

/**
 * Returns the z.object() that says what a tool's schema says.
 * @param {Tool} tool
 */
function typeOf({ parameters }) {
	const { shape } = /** @type {z.ZodObject} */ (z.fromJSONSchema(parameters));
	return z.object(shape);
}

/** @type {import("ai").LanguageModelMiddleware} */
const checkReply = {
	async wrapGenerate({ doGenerate }) {
		const reply = await doGenerate();
		check(reply.content, reply.finishReason.unified);
		return reply;
	},
	async wrapStream({ doStream }) {
		const reply = await doStream();
		/** @type {Part[]} */
		const parts = [];
		const checker = new TransformStream({
			transform(part, controller) {
				if (part.type === "finish") check(parts, part.finishReason.unified);
				parts.push(part);
				controller.enqueue(part);
			},
		});
		return { ...reply, stream: reply.stream.pipeThrough(checker) };
	},
};

/** @typedef {{type: string, text?: string, delta?: string}} Part */

/**
 * Throws if a reply is empty or lacks the call that it announces, unless the provider has said why.
 * @param {Part[]} parts
 * @param {string} finishReason
 */
function check(parts, finishReason) {
	if (parts.some(({ type }) => type === "tool-call" || type === "error"))
		return;
	if (finishReason === "tool-calls")
		throw new Error("the reply lacks the call that it announces");
	if (
		!parts.some(
			(part) => part.type.startsWith("text") && (part.text || part.delta),
		)
	)
		throw new Error(
			`the reply is empty, with the finish reason "${finishReason}"`,
		);
}

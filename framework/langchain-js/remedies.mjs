// The remedies that the findings offer. None is on unless the job names it.

/** @import { Job, Tool } from "../plumbing/js/job.js" */
import {
	AIMessage,
	AIMessageChunk,
	createMiddleware,
	modelRefusalMiddleware,
	tool,
} from "langchain";
import { z } from "zod";

/** @typedef {{model: import("@langchain/core/language_models/chat_models").BaseChatModel}} Params */

/**
 * Applies the job's remedy to the parameters of createAgent.
 * @param {Params} params
 * @param {Job} job
 */
export function remedy(params, job) {
	if (!job.remedy) return;
	switch (job.remedy) {
		case "typed-tools":
			return Object.assign(params, { tools: job.tools.map(typed) });
		case "require-text-or-call":
			return Object.assign(params, { middleware: [checking(textOrCall)] });
		case "parse-arguments":
			return Object.assign(params, { middleware: [checking(wholeArguments)] });
		case "refusal-middleware":
			return Object.assign(params, { middleware: [modelRefusalMiddleware()] });
		case "version-v1":
			return Object.assign(params, { version: "v1" });
		case "disable-streaming":
			return remake(params, { disableStreaming: true });
		case "output-version-v1":
			return remake(params, { outputVersion: "v1" });
		case "check-finish-reason":
			return remake(params, { callbacks: [finishReasonChecker] });
		default:
			throw new Error(`unknown remedy "${job.remedy}"`);
	}
}

/**
 * Makes the model anew with further options. To set them later is not enough: it copies itself to bind its tools.
 * @param {Params} params
 * @param {object} options
 */
function remake(params, options) {
	const { constructor: Model, lc_kwargs } = params.model;
	params.model = Reflect.construct(Model, [{ ...lc_kwargs, ...options }]);
}

/**
 * Shows a reply that comes whole, as each does when streaming is disabled.
 * @param {Job} job
 * @param {unknown} message
 */
export function showWhole(job, message) {
	if (job.remedy === "disable-streaming" && AIMessage.isInstance(message))
		job.show(message.text);
}

/** @param {Tool} raw */
const typed = (raw) =>
	tool((input) => raw.call(JSON.stringify(input)), {
		name: raw.name,
		description: raw.description,
		schema: typeOf(raw),
	});

/**
 * Returns the z.object() that says what a tool's schema says.
 * @param {Tool} tool
 */
function typeOf({ parameters }) {
	const { shape } = /** @type {z.ZodObject} */ (z.fromJSONSchema(parameters));
	return objectOf(shape);
}

/** @param {Record<string, z.ZodType>} shape */
function objectOf(shape) {
	const fields = Object.entries(shape).map(([key, type]) => [key, plain(type)]);
	return z.object(Object.fromEntries(fields));
}

/**
 * Returns a type as a user would write it. fromJSONSchema makes every object loose, which the framework converts worse.
 * @param {z.core.$ZodType} type
 * @returns {z.core.$ZodType}
 */
function plain(type) {
	if (type instanceof z.ZodArray) return z.array(plain(type.element));
	if (!(type instanceof z.ZodObject)) return type;
	const open = Object.keys(type.shape).length === 0;
	return open ? z.record(z.string(), z.unknown()) : objectOf(type.shape);
}

/** @typedef {(reply: AIMessage) => void} Check Throws to end the run. */

/** @param {Check} check */
const checking = (check) =>
	createMiddleware({
		name: check.name,
		async wrapModelCall(request, handler) {
			const reply = await handler(request);
			check(reply);
			return reply;
		},
	});

/**
 * Returns a reply's finish reason, which each adapter keeps under a name of its own.
 * @param {object} [metadata]
 */
function reasonIn(metadata) {
	const { finish_reason, finishReason, stopReason, messageStop } =
		Object(metadata);
	return finish_reason ?? finishReason ?? stopReason ?? messageStop?.stopReason;
}

/** @type {Check} */
function textOrCall({
	text,
	tool_calls,
	invalid_tool_calls,
	response_metadata,
}) {
	if (invalid_tool_calls?.length)
		throw new Error("the reply has a call that is not valid");
	if (tool_calls?.length) return;
	if (reasonIn(response_metadata) === "tool_use")
		throw new Error("the reply lacks the call that it announces");
	if (!text) throw new Error("the reply is empty");
}

/** @type {Check} */
function wholeArguments(reply) {
	if (!AIMessageChunk.isInstance(reply)) return;
	for (const { args } of reply.tool_call_chunks ?? []) JSON.parse(args || "{}");
}

/** @type {Partial<import("@langchain/core/callbacks/base").BaseCallbackHandler>} */
const finishReasonChecker = {
	raiseError: true,
	// In the background, its error would be an unhandled rejection.
	awaitHandlers: true,
	handleLLMEnd({ generations }) {
		const { generationInfo, message } = Object(generations[0][0]);
		const reason =
			reasonIn(generationInfo) || reasonIn(message.response_metadata);
		if (!reason || reason === "length" || reason === "content_filter")
			throw new Error(
				`the reply is not whole: its finish reason is ${reason || "missing"}`,
			);
	},
};

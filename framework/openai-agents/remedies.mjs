// The remedies that the findings offer. None is on unless the job names it.

/** @import { Job, Tool } from "../plumbing/js/job.js" */
import { tool } from "@openai/agents";
import { z } from "zod";

/**
 * Applies the job's remedy to an agent.
 * @param {import("@openai/agents").Agent} agent
 * @param {Job} job
 */
export function remedy(agent, job) {
	if (!job.remedy) return;
	switch (job.remedy) {
		case "typed-tools":
			agent.tools = job.tools.map((raw) => typed(raw, job));
			break;
		case "output-guardrail":
			agent.outputGuardrails = [wholeAnswer];
			break;
		case "read-raw-events":
			break; // stream.mjs calls readRawEvents
		default:
			throw new Error(`unknown remedy "${job.remedy}"`);
	}
}

/**
 * @param {Tool} raw
 * @param {Job} job
 */
const typed = (raw, job) =>
	tool({
		name: raw.name,
		description: raw.description,
		parameters: typeOf(raw),
		execute: (input) => raw.call(JSON.stringify(input)),
		needsApproval: job.gated.includes(raw.name),
		errorFunction(_context, error) {
			const text = String(error);
			// The SDK blanks the span of a call that Zod refused, so the bridge cannot report that error.
			if (text.startsWith("InvalidToolInputError"))
				job.trace({ kind: "tool", name: raw.name, arguments: "", error: text });
			return text;
		},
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

/** @type {import("@openai/agents").OutputGuardrail} */
const wholeAnswer = {
	name: "whole answer",
	async execute({ agentOutput, details }) {
		const raw = details?.modelResponse?.providerData;
		/** @type {import("openai").OpenAI.ChatCompletion.Choice[]} */
		const choices = raw?.choices ?? [];
		const outputInfo = {
			empty: !agentOutput,
			inParts: choices.some(({ message }) => Array.isArray(message.content)),
			callNotRun: choices.some(({ message }) => message.tool_calls?.length),
			callMissing: raw?.finishReason?.unified === "tool-calls",
		};
		const tripwireTriggered = Object.values(outputInfo).includes(true);
		return { outputInfo, tripwireTriggered };
	},
};

/**
 * If the job asks for it, reads a stream to its end in place of toTextStream, and throws on a reply that is not whole.
 * @param {AsyncIterable<import("@openai/agents").RunStreamEvent>} events
 * @param {Job} job
 */
export async function readRawEvents(events, job) {
	if (job.remedy !== "read-raw-events") return;
	let reason;
	for await (const event of events) {
		if (event.type !== "raw_model_stream_event") continue;
		const { data } = event;
		if (data.type === "output_text_delta") job.show(data.delta);
		if (data.type === "model")
			reason =
				data.event.choices?.[0]?.finish_reason ||
				data.event.finishReason?.raw ||
				reason;
		if (data.type !== "response_done") continue;
		const calls = data.response.output.some(
			({ type }) => type === "function_call",
		);
		const whole = calls
			? ["tool_calls", "tool_use", "stop", "end_turn"]
			: ["stop", "end_turn"];
		if (!whole.includes(reason))
			throw new Error(
				`the reply is not whole: its finish reason is ${reason ?? "missing"}`,
			);
		reason = undefined;
	}
}

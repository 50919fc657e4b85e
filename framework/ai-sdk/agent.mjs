import { APICallError, isStepCount, jsonSchema, ToolLoopAgent, tool } from "ai";
import { gates, waitingIn } from "./approval.mjs"; // approval
import { callbacks } from "./bridge.mjs"; // bridge
import { Memory } from "./memory.mjs"; // memory
import { remedy } from "./remedies.mjs"; // remedies
import { streaming } from "./stream.mjs";
import { subagents } from "./team.mjs"; // team

/**
 * @typedef {Awaited<ReturnType<ToolLoopAgent<never, import("ai").ToolSet>["generate"]>>} Generated
 * @typedef {Partial<Generated> & {unraised?: unknown}} End
 */

/**
 * @param {import("../plumbing/js/job.js").Tool} raw
 * @returns {[string, import("ai").Tool]}
 */
export const asEntry = ({ name, description, parameters, call }) => [
	name,
	tool({
		description,
		inputSchema: jsonSchema(parameters),
		execute: (input) => call(JSON.stringify(input)),
	}),
];

/** @type {import("../plumbing/js/job.js").Builder<typeof import("./chat.mjs")>} */
export function build(job, { connect }) {
	const { settings } = job;
	const tools = job.tools.map(asEntry);
	tools.push(...subagents(job, connect, asEntry)); // team
	const { stream, onError } = streaming(job);
	const agent = new ToolLoopAgent({
		...connect(job),
		instructions: settings.system || undefined,
		tools: Object.fromEntries(tools),
		toolApproval: gates(job), // approval
		stopWhen: isStepCount(settings.max_model_calls),
		maxRetries: job.retries ? undefined : 0, // Held equal
		onError,
		...callbacks(job), // bridge
		...remedy(job, connect, tools), // remedies
	});
	const memory = new Memory(job); // memory

	return async (prompt, signal) => {
		const call = { prompt: memory.recall(prompt), abortSignal: signal };
		const result = job.stream ? stream(agent, call) : agent.generate(call);
		/** @type {End} */
		const end = await result.catch((error) => Promise.reject(explain(error)));
		memory.keep(prompt, end.responseMessages); // memory
		const waiting = waitingIn(end); // approval
		const unraised = explain(end.unraised);
		return { answer: end.text, stop: stopOf(end), unraised, waiting };
	};
}

/**
 * Only stoppedBy names the step limit, and only the provider's own reason a paused turn.
 * @param {End} end
 */
function stopOf({ stoppedBy, finishReason, rawFinishReason }) {
	if (stoppedBy !== "model") return stoppedBy ?? finishReason;
	const vague = finishReason === "stop" || finishReason === "other";
	return (vague && rawFinishReason) || finishReason;
}

/**
 * An error's message is only the status text unless the body is shaped like the provider's own.
 * @param {unknown} error
 */
function explain(error) {
	if (APICallError.isInstance(error) && error.responseBody && !error.data)
		error.message += `: ${error.responseBody}`;
	return error;
}

import { APICallError, isStepCount, jsonSchema, ToolLoopAgent, tool } from "ai";
import { callbacks } from "./bridge.mjs"; // bridge
import { Memory } from "./memory.mjs"; // memory
import { stream } from "./stream.mjs";

/** @type {import("../plumbing/js/job.js").Builder<typeof import("./chat.mjs") & {stopKey?: "finishReason" | "rawFinishReason"}>} */
export function build(job, { connect, stopKey = "finishReason" }) {
	const { settings } = job;
	const tools = job.tools.map(({ name, description, parameters, call }) => [
		name,
		tool({
			description,
			inputSchema: jsonSchema(parameters),
			execute: (input) => call(JSON.stringify(input)),
		}),
	]);
	const agent = new ToolLoopAgent({
		...connect(job),
		instructions: settings.system || undefined,
		tools: Object.fromEntries(tools),
		stopWhen: isStepCount(settings.max_model_calls),
		maxRetries: job.retries ? undefined : 0, // Held equal
		...callbacks(job), // bridge
	});
	const memory = new Memory(job); // memory

	return async (prompt, signal) => {
		const call = { prompt: memory.recall(prompt), abortSignal: signal };
		const result = job.stream ? stream(agent, call) : agent.generate(call);
		const end = await result.catch((error) => {
			// The message is only the status text unless the body is shaped like OpenAI's.
			if (APICallError.isInstance(error) && error.responseBody && !error.data)
				error.message += `: ${error.responseBody}`;
			throw error;
		});
		memory.keep(prompt, end.responseMessages); // memory
		// A finish reason describes only the last reply, so it cannot name the step limit.
		const reason = end[stopKey] ?? end.finishReason;
		return {
			answer: end.text,
			stop: end.stoppedBy === "model" ? reason : end.stoppedBy,
		};
	};
}

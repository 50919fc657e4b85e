import {
	Agent,
	run as runAgent,
	setTraceProcessors,
	tool,
} from "@openai/agents";
import { observe } from "./bridge.mjs"; // bridge
import { newSession } from "./memory.mjs"; // memory
import { stream } from "./stream.mjs";

// The default processor uploads every trace to OpenAI.
setTraceProcessors([]);

/** @type {import("../plumbing/js/job.js").Builder<typeof import("./chat.mjs") & {explain?(error: unknown): never}>} */
export function build(job, { connect, explain, reply }) {
	const { settings } = job;
	const tools = job.tools.map(({ name, description, parameters, call }) =>
		tool({
			name,
			description,
			parameters,
			// Strict mode accepts only a subset of JSON Schema.
			strict: false,
			execute: (input) => call(JSON.stringify(input)),
			// By default the model is told only that something went wrong.
			errorFunction: (_context, error) => String(error),
		}),
	);
	const agent = new Agent({
		name: "Assistant",
		instructions: settings.system,
		...connect(job),
		tools,
	});
	observe(agent, job, reply); // bridge
	const session = newSession(job); // memory

	return async (prompt, signal) => {
		/** @type {import("@openai/agents").NonStreamRunOptions} */
		const options = {
			maxTurns: settings.max_model_calls,
			toolNotFoundBehavior: "return_error_to_model",
			signal,
			session, // memory
		};
		if (job.stream) return stream(agent, prompt, options).catch(explain);
		const result = await runAgent(agent, prompt, options).catch(explain);
		return { answer: result.finalOutput };
	};
}

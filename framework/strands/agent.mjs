import { Agent, tool } from "@strands-agents/sdk";
import { observe } from "./bridge.mjs"; // bridge
import { memory } from "./memory.mjs"; // memory

/** @type {import("../plumbing/js/job.js").Builder<typeof import("./chat.mjs") & Partial<typeof import("./messages.mjs")>>} */
export function build(job, { connect, answer = String, promptTokens }) {
	const { settings } = job;
	const model = connect(job);
	const tools = job.tools.map(({ name, description, parameters, call }) =>
		tool({
			name,
			description,
			inputSchema: parameters,
			callback: (input) => call(JSON.stringify(input)),
		}),
	);
	const remembering = memory(job); // memory

	// An Agent holds its conversation, so each new one needs its own.
	return async (prompt, signal) => {
		const agent = new Agent({
			model,
			tools,
			systemPrompt: settings.system,
			printer: false,
			retryStrategy: job.retries ? undefined : null, // Held equal
		});
		observe(agent, job, promptTokens); // bridge

		const result = await remembering(agent).invoke(prompt, {
			limits: { turns: settings.max_model_calls },
			cancelSignal: signal,
		});
		return { answer: answer(result), stop: result.stopReason };
	};
}

import { Agent, tool } from "@strands-agents/sdk";
import { observe } from "./bridge.mjs"; // bridge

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

	// An Agent holds its conversation, so each prompt needs its own.
	return async (prompt, signal) => {
		const agent = new Agent({
			model,
			tools,
			systemPrompt: settings.system,
			printer: false,
			retryStrategy: null, // Held equal
		});
		observe(agent, job, promptTokens); // bridge

		const result = await agent.invoke(prompt, {
			limits: { turns: settings.max_model_calls },
			cancelSignal: signal,
		});
		return { answer: answer(result), stop: result.stopReason };
	};
}

import { Agent, tool } from "@strands-agents/sdk";
import { observe } from "./bridge.mjs"; // bridge

/** @type {import("../plumbing/js/job.js").Agent<typeof import("./chat.mjs") & Partial<typeof import("./messages.mjs")>>} */
export async function run(job, { connect, answer = String, promptTokens }) {
	const { settings } = job;
	const tools = job.tools.map(({ name, description, parameters, call }) =>
		tool({
			name,
			description,
			inputSchema: parameters,
			callback: (input) => call(JSON.stringify(input)),
		}),
	);
	const agent = new Agent({
		model: connect(job),
		tools,
		systemPrompt: settings.system,
		printer: false,
		retryStrategy: null, // Held equal
	});
	observe(agent, job, promptTokens); // bridge

	const result = await agent.invoke(job.prompt, {
		limits: { turns: settings.max_model_calls },
		cancelSignal: job.signal,
	});
	return { answer: answer(result), stop: result.stopReason };
}

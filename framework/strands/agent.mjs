import { Agent, tool } from "@strands-agents/sdk";
import { observe } from "./bridge.mjs"; // bridge

/** @type {import("../plumbing/js/job.js").Agent<typeof import("./chat.mjs") & {promptTokens?: import("./bridge.mjs").Count}>} */
export async function run(job, client) {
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
		model: client.connect(job),
		tools,
		systemPrompt: settings.system,
		printer: false,
		retryStrategy: null, // Held equal
	});
	observe(agent, job, client.promptTokens); // bridge

	const result = await agent.invoke(job.prompt, {
		limits: { turns: settings.max_model_calls },
		cancelSignal: job.signal,
	});
	return { answer: result.toString(), stop: result.stopReason };
}

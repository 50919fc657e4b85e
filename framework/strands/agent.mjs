import { Agent, tool } from "@strands-agents/sdk";
import { decided, gates, waitingIn } from "./approval.mjs"; // approval
import { observe } from "./bridge.mjs"; // bridge
import { memory } from "./memory.mjs"; // memory
import { remedy } from "./remedies.mjs"; // remedies
import { sessionOf } from "./restart.mjs"; // restart
import { stream } from "./stream.mjs";
import { team } from "./team.mjs"; // team

/** @param {import("../plumbing/js/job.js").Tool} raw */
const asTool = ({ name, description, parameters, call }) =>
	tool({
		name,
		description,
		inputSchema: parameters,
		callback: (input) => call(JSON.stringify(input)),
	});

/** @type {import("../plumbing/js/job.js").Builder<typeof import("./chat.mjs") & Partial<typeof import("./messages.mjs")>>} */
export function build(job, { connect, answer = String, promptTokens }) {
	const { settings } = job;
	const model = connect(job);
	const tools = job.tools.map(asTool);
	const remembering = memory(job); // memory

	// An Agent holds its conversation, so each new one needs its own.
	return async (prompt, signal) => {
		let agent = new Agent({
			model,
			tools,
			systemPrompt: settings.system,
			printer: false,
			retryStrategy: job.retries ? undefined : null, // Held equal
			interventions: gates(job), // approval
			sessionManager: await sessionOf(job), // restart
		});
		observe(agent, job, promptTokens); // bridge
		remedy(agent, job); // remedies
		team(agent, job, asTool); // team
		agent = remembering(agent); // memory

		const input = decided(job) ?? prompt; // approval
		const limits = { turns: settings.max_model_calls };
		const options = { limits, cancelSignal: signal };
		const result = job.stream
			? await stream(job, agent.stream(input, options))
			: await agent.invoke(input, options);
		const waiting = waitingIn(result); // approval
		if (waiting.length) return { waiting, stop: result.stopReason }; // approval
		return { answer: answer(result), stop: result.stopReason };
	};
}

import {
	Agent,
	run as runAgent,
	setTraceProcessors,
	tool,
} from "@openai/agents";
import { decided, waitingIn } from "./approval.mjs"; // approval
import { observe } from "./bridge.mjs"; // bridge
import { newSession } from "./memory.mjs"; // memory
import { remedy } from "./remedies.mjs"; // remedies
import { load, save } from "./restart.mjs"; // restart
import { stream } from "./stream.mjs";
import { follow, team } from "./team.mjs"; // team

/**
 * @typedef {object} Conversation What one prompt leaves for the next.
 * @property {Agent} agent
 * @property {import("@openai/agents").Session} [session]
 * @property {import("./approval.mjs").State} [paused]
 */

// The default processor uploads every trace to OpenAI.
setTraceProcessors([]);

/** @type {import("../plumbing/js/job.js").Builder<typeof import("./chat.mjs") & {explain?(error: unknown): never}>} */
export async function build(job, { connect, explain, reply, stopOf }) {
	const { settings } = job;
	/** @param {import("../plumbing/js/job.js").Tool} raw */
	const asTool = ({ name, description, parameters, call }) =>
		tool({
			name,
			description,
			parameters,
			// Strict mode accepts only a subset of JSON Schema.
			strict: false,
			execute: (input) => call(JSON.stringify(input)),
			// By default the model is told only that something went wrong.
			errorFunction: (_context, error) => String(error),
			needsApproval: job.gated.includes(name), // approval
		});
	const agent = new Agent({
		name: "Assistant",
		instructions: settings.system,
		...connect(job),
		tools: job.tools.map(asTool),
	});
	/** @type {import("@openai/agents").NonStreamRunOptions} */
	const rules = {
		maxTurns: settings.max_model_calls,
		toolNotFoundBehavior: "return_error_to_model",
	};
	remedy(agent, job); // remedies
	team(agent, job, asTool, rules); // team
	const count = observe(agent, job, reply); // bridge
	/** @type {Conversation} */
	const kept = { agent, session: newSession(job) }; // memory
	await load(job, kept); // restart
	if (kept.paused) count(kept.paused); // restart

	return async (prompt, signal) => {
		const input = decided(job, kept.paused) ?? prompt; // approval
		const options = {
			...rules,
			signal,
			session: kept.session, // memory
		};
		const running = job.stream
			? stream(job, kept.agent, input, options)
			: runAgent(kept.agent, input, options);
		const result = await running.catch(explain);
		// An aborted stream does not throw; this flag is how the SDK says so.
		if ("cancelled" in result && result.cancelled) return { stop: "cancelled" };
		const waiting = waitingIn(result); // approval
		kept.paused = waiting.length ? result.state : undefined; // approval
		follow(kept, result); // team
		await save(job, kept); // restart
		if (kept.paused) return { waiting }; // approval
		const last = result.rawResponses.at(-1);
		return { answer: result.finalOutput, stop: last && stopOf(last) };
	};
}

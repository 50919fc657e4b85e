import { createAgent, tool } from "langchain";
import { decided, gate, gatedLimit, waitingIn } from "./approval.mjs"; // approval
import { handler } from "./bridge.mjs"; // bridge
import { memory, thread } from "./memory.mjs"; // memory
import { remedy } from "./remedies.mjs"; // remedies
import { persist } from "./restart.mjs"; // restart
import { stream } from "./stream.mjs";
import { team } from "./team.mjs"; // team

/**
 * @typedef {object} Params What createAgent is given.
 * @property {import("@langchain/core/language_models/chat_models").BaseChatModel} model
 * @property {import("@langchain/core/tools").StructuredToolInterface[]} tools
 * @property {import("langchain").AnyAgentMiddleware[]} [middleware]
 * @property {import("@langchain/langgraph").BaseCheckpointSaver} [checkpointer]
 */

/** @typedef {(reply: import("langchain").AIMessage) => unknown} Stop Finds a reply's stop reason. */

/** @type {Stop} */
const finishReason = (reply) => reply.response_metadata.finish_reason;

/** @param {import("../plumbing/js/job.js").Tool} raw */
export const asTool = ({ name, description, parameters, call }) =>
	tool((input) => call(JSON.stringify(input)), {
		name,
		description,
		schema: parameters,
	});

/** @type {import("../plumbing/js/job.js").Builder<typeof import("./chat.mjs") & {stopOf?: Stop}>} */
export async function build(job, { connect, stopOf = finishReason }) {
	const { system: systemPrompt, max_model_calls } = job.settings;
	const model = connect(job);
	const tools = job.tools.map(asTool);
	const params = { model, tools, systemPrompt, ...memory(job) };
	remedy(params, job); // remedies
	team(params, job, asTool); // team
	gate(params, job); // approval
	await persist(params, job); // restart
	const agent = createAgent(params);

	return async (prompt, signal) => {
		/** @type {Parameters<typeof stream>[2]} */
		let input = { messages: [{ role: "user", content: prompt }] };
		input = decided(job) ?? input; // approval
		const config = {
			// The limit counts graph steps: a model call is one, and its tools another.
			recursionLimit: 2 * max_model_calls,
			...gatedLimit(job), // approval
			signal,
			...thread(job), // memory
			callbacks: [handler(job)], // bridge
		};
		const { messages, __interrupt__ } = job.stream
			? await stream(job, agent, input, config)
			: await agent.invoke(input, config);
		const last = /** @type {import("langchain").AIMessage} */ (messages.at(-1));
		return {
			answer: last?.text,
			stop: last && stopOf(last),
			unraised: last?.invalid_tool_calls?.[0]?.error,
			waiting: waitingIn(__interrupt__), // approval
		};
	};
}

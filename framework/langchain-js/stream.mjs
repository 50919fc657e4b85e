import { AIMessageChunk } from "langchain";
import { showWhole } from "./remedies.mjs"; // remedies

/**
 * Shows the model's tokens, and returns the agent's last state.
 * @param {import("../plumbing/js/job.js").Job} job
 * @param {ReturnType<typeof import("langchain").createAgent>} agent
 * @param {{messages: {role: string, content: string}[]} | import("@langchain/langgraph").Command} input
 * @param {import("@langchain/core/runnables").RunnableConfig} config
 */
export async function stream(job, agent, input, config) {
	const chunks = await agent.stream(input, {
		...config,
		streamMode: ["messages", "values"],
	});
	let messages;
	const __interrupt__ = []; // approval
	for await (const [mode, chunk] of chunks) {
		__interrupt__.push(...(Object(chunk).__interrupt__ ?? [])); // approval
		if (mode === "values") messages = chunk.messages ?? messages;
		// The "messages" mode has the tools' results too.
		else if (AIMessageChunk.isInstance(chunk[0])) job.show(chunk[0].text);
		else showWhole(job, chunk[0]); // remedies
	}
	return { messages: messages ?? [], __interrupt__ };
}

import { run } from "@openai/agents";
import { readRawEvents } from "./remedies.mjs"; // remedies

/**
 * @param {import("../plumbing/js/job.js").Job} job
 * @param {import("@openai/agents").Agent} agent
 * @param {string | import("./approval.mjs").State} input
 * @param {import("@openai/agents").NonStreamRunOptions} options
 */
export async function stream(job, agent, input, options) {
	const result = await run(agent, input, { ...options, stream: true });
	await readRawEvents(result, job); // remedies
	for await (const text of result.toTextStream()) job.show(text);
	await result.completed;
	return result;
}

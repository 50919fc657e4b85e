/** @import { Agent } from "@strands-agents/sdk" */

/**
 * Returns a function that picks the agent for a prompt: in a conversation the first, which holds it.
 * @param {import("../plumbing/js/job.js").Job} job
 */
export function memory(job) {
	/** @type {Agent | undefined} */
	let first;
	return (/** @type {Agent} */ fresh) => {
		if (job.remember) first ??= fresh;
		return first ?? fresh;
	};
}

/** @import { Agent, RunState } from "@openai/agents" */
/** @import { Job } from "../plumbing/js/job.js" */

/** @typedef {RunState<undefined, Agent>} State */

/**
 * An id is the call's place in the list, since a provider may give two calls the same one.
 * @param {{interruptions: import("@openai/agents").RunToolApprovalItem[]}} result
 */
export const waitingIn = ({ interruptions }) =>
	interruptions.map((item, index) => ({
		id: String(index),
		name: item.name ?? "",
		arguments: item.arguments,
	}));

/**
 * Returns a paused run's state with the job's decisions, if there are any.
 * @param {Job} job
 * @param {State} [state]
 */
export function decided(job, state) {
	if (!state || !job.decisions().length) return;
	const items = state.getInterruptions();
	for (const { id, approved, reason } of job.decisions()) {
		if (approved) state.approve(items[Number(id)]);
		else state.reject(items[Number(id)], { message: reason });
	}
	return state;
}

/** @import { Job } from "../plumbing/js/job.js" */
/** @import { Message } from "./agent.mjs" */

/** @type {WeakMap<Job, Message[]>} */
const conversations = new WeakMap();

/**
 * Returns the job's conversation so far, which at first is opening.
 * @param {Job} job
 * @param {Message[]} opening
 */
export function recall(job, opening) {
	if (job.remember && !conversations.has(job)) conversations.set(job, opening);
	return conversations.get(job) ?? opening;
}

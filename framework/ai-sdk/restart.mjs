// The messages are all the state that there is, and the SDK leaves it to its caller to store them.

/** @import { ModelMessage } from "ai" */
/** @import { Job } from "../plumbing/js/job.js" */
import { existsSync, readFileSync, writeFileSync } from "node:fs";

/** @param {Job} job */
const fileOf = (job) => `${job.state_dir}/messages.json`;

/**
 * @param {Job} job
 * @returns {ModelMessage[] | undefined}
 */
export function load(job) {
	if (job.state_dir && existsSync(fileOf(job)))
		return JSON.parse(readFileSync(fileOf(job), "utf8"));
}

/**
 * @param {Job} job
 * @param {ModelMessage[]} [messages]
 */
export function save(job, messages) {
	if (job.state_dir) writeFileSync(fileOf(job), JSON.stringify(messages));
}

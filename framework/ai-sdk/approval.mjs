/** @import { ModelMessage } from "ai" */
/** @import { Job } from "../plumbing/js/job.js" */

/**
 * @param {Job} job
 * @returns {Record<string, "user-approval"> | undefined}
 */
export function gates({ gated }) {
	if (!gated.length) return;
	return Object.fromEntries(gated.map((name) => [name, "user-approval"]));
}

/** @param {import("./agent.mjs").End} end */
export const waitingIn = ({ content = [] }) =>
	content
		.filter((part) => part.type === "tool-approval-request")
		.map(({ approvalId, toolCall }) => ({
			id: approvalId,
			name: toolCall.toolName,
			arguments: toolCall.input,
		}));

/**
 * Returns the message that goes on from a pause, if there are decisions.
 * @param {Job} job
 * @returns {ModelMessage | undefined}
 */
export function decided(job) {
	const content = job.decisions().map(({ id, approved, reason }) => ({
		type: /** @type {const} */ ("tool-approval-response"),
		approvalId: id,
		approved,
		reason,
	}));
	if (content.length) return { role: "tool", content };
}

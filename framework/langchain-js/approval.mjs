/** @import { HITLRequest, HITLResponse, Interrupt } from "langchain" */
/** @import { Job } from "../plumbing/js/job.js" */
import { Command } from "@langchain/langgraph";
import { humanInTheLoopMiddleware } from "langchain";

/**
 * Gates those of an agent's tools that the job names.
 * @param {import("./agent.mjs").Params} params
 * @param {Job} job
 */
export function gate(params, { gated }) {
	const own = params.tools.filter(({ name }) => gated.includes(name));
	if (!own.length) return;
	const interruptOn = Object.fromEntries(own.map(({ name }) => [name, true]));
	const gating = humanInTheLoopMiddleware({ interruptOn });
	params.middleware = [...(params.middleware ?? []), gating];
}

/**
 * The middleware is a third graph step for each model call.
 * @param {Job} job
 */
export const gatedLimit = ({ gated, settings }) =>
	gated.length ? { recursionLimit: 3 * settings.max_model_calls } : {};

/**
 * A request has no id of its own: the decisions go back in order, under their interrupt's id.
 * @param {Interrupt[]} interrupts
 */
export const waitingIn = (interrupts = []) =>
	interrupts.flatMap(({ id, value }) =>
		/** @type {HITLRequest} */ (value).actionRequests.map(
			({ name, args }, index) => ({
				id: `${id}/${index}`,
				name,
				arguments: args,
			}),
		),
	);

/**
 * Returns the input that goes on from a pause, if there are decisions.
 * @param {Job} job
 */
export function decided(job) {
	/** @type {Record<string, HITLResponse>} */
	const resume = {};
	for (const { id, approved, reason } of job.decisions()) {
		const [interrupt, index] = id.split("/");
		resume[interrupt] ??= { decisions: [] };
		resume[interrupt].decisions[Number(index)] = approved
			? { type: "approve" }
			: { type: "reject", message: reason };
	}
	if (job.decisions().length) return new Command({ resume });
}

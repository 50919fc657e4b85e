/** @import { Job } from "../plumbing/js/job.js" */
import { InterruptResponseContent } from "@strands-agents/sdk";
import { HumanInTheLoop } from "@strands-agents/sdk/vended-interventions/hitl";

/** @param {Job} job */
export function gates({ gated }) {
	if (!gated.length) return;
	const allowedTools = ["*", ...gated.map((name) => `!${name}`)];
	return [new HumanInTheLoop({ allowedTools })];
}

/**
 * An interrupt names its call only in the question that it has for a person.
 * @param {import("@strands-agents/sdk").AgentResult} result
 */
export const waitingIn = ({ interrupts = [] }) =>
	interrupts.map(({ id, reason }) => {
		const [, name, input] =
			/^Approve "(.*?)"\?\s+Input: (.*)$/s.exec(`${reason}`) ?? [];
		return { id, name, arguments: input };
	});

/**
 * Returns the input that goes on from a pause, if there are decisions. HumanInTheLoop takes no reason.
 * @param {Job} job
 */
export function decided(job) {
	const responses = job
		.decisions()
		.map(
			({ id, approved }) =>
				new InterruptResponseContent({ interruptId: id, response: approved }),
		);
	if (responses.length) return responses;
}

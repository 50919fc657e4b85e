/** @import { Job } from "../plumbing/js/job.js" */
import { Agent } from "@openai/agents";

/**
 * Gives the first agent the job's further ones, as handoffs or as tools.
 * @param {Agent} first
 * @param {Job} job
 * @param {(tool: import("../plumbing/js/job.js").Tool) => import("@openai/agents").Tool} asTool
 * @param {Pick<import("@openai/agents").NonStreamRunOptions, "maxTurns" | "toolNotFoundBehavior">} runOptions For the run of an agent that is a tool.
 */
export function team(first, job, asTool, runOptions) {
	for (const { name, description, system, tools, handoff } of job.agents) {
		const agent = new Agent({
			name,
			handoffDescription: description,
			instructions: system,
			model: first.model,
			modelSettings: first.modelSettings,
			tools: tools.map(asTool),
		});
		const options = {
			toolName: name,
			toolDescription: description,
			runOptions,
		};
		if (handoff) first.handoffs.push(agent);
		else first.tools.push(agent.asTool(options));
	}
}

/**
 * Has the agent that answered take a conversation's next prompt. A paused run stays with the one that began it.
 * @param {import("./agent.mjs").Conversation} conversation
 * @param {{lastAgent?: Agent}} result
 */
export function follow(conversation, { lastAgent }) {
	if (conversation.session && !conversation.paused && lastAgent)
		conversation.agent = lastAgent;
}

/** @param {Agent} first */
export const successorsOf = ({ handoffs }) =>
	handoffs.filter((next) => next instanceof Agent);

/**
 * Returns the agent of that name to which the first can hand over, or else the first.
 * @param {string} name
 * @param {Agent} first
 */
export const named = (name, first) =>
	successorsOf(first).find((next) => next.name === name) ?? first;

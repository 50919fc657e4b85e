/** @import { Job, Tool } from "../plumbing/js/job.js" */
import { Agent } from "@strands-agents/sdk";

/**
 * Gives the first agent the job's further ones as tools.
 * @param {Agent} first
 * @param {Job} job
 * @param {(tool: Tool) => import("@strands-agents/sdk").Tool} asTool
 */
export function team(first, job, asTool) {
	for (const { name, description, system, tools } of job.agents) {
		const agent = new Agent({
			name,
			description,
			model: first.model,
			tools: tools.map(asTool),
			systemPrompt: system,
			printer: false,
			retryStrategy: job.retries ? undefined : null,
		});
		first.toolRegistry.add(agent.asTool());
	}
}

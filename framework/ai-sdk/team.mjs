import { isStepCount, ToolLoopAgent, tool } from "ai";
import { z } from "zod";

/**
 * Returns a named tool for each further agent, which runs it on a task.
 * @param {import("../plumbing/js/job.js").Job} job
 * @param {typeof import("./chat.mjs").connect} connect
 * @param {typeof import("./agent.mjs").asEntry} asEntry
 * @returns {[string, import("ai").Tool][]}
 */
export const subagents = (job, connect, asEntry) =>
	job.agents.map(({ name, description, system, tools }) => {
		const agent = new ToolLoopAgent({
			...connect(job),
			instructions: system,
			tools: Object.fromEntries(tools.map(asEntry)),
			stopWhen: isStepCount(job.settings.max_model_calls),
			maxRetries: job.retries ? undefined : 0,
		});
		const subagent = tool({
			description,
			inputSchema: z.object({ task: z.string() }),
			execute: async ({ task }, { abortSignal }) =>
				(await agent.generate({ prompt: task, abortSignal })).text,
		});
		return [name, subagent];
	});

/** @import { ToolRuntime } from "langchain" */
/** @import { Job, SubAgent } from "../plumbing/js/job.js" */
/** @import { Params } from "./agent.mjs" */
import { Command } from "@langchain/langgraph";
import { createAgent, createMiddleware, ToolMessage, tool } from "langchain";
import { z } from "zod";
import { gate } from "./approval.mjs"; // approval

/** @typedef {Omit<SubAgent, "tools"> & Pick<Params, "tools">} Member */

/**
 * Adds the job's further agents to the parameters of the first.
 * @param {Params} params
 * @param {Job} job
 * @param {typeof import("./agent.mjs").asTool} asTool
 */
export function team(params, job, asTool) {
	const members = job.agents.map((a) => ({ ...a, tools: a.tools.map(asTool) }));
	for (const member of members)
		params.tools.push(
			member.handoff ? transferTo(member) : subagent(member, params, job),
		);
	const successors = members.filter(({ handoff }) => handoff);
	if (!successors.length) return;
	const switching = activeAgent(successors, [...params.tools]);
	params.middleware = [...(params.middleware ?? []), switching];
	params.tools.push(...successors.flatMap(({ tools }) => tools));
}

/**
 * Returns a tool that runs an agent. That agent inherits the run's checkpointer, callbacks and signal.
 * @param {Member} member
 * @param {Params} first
 * @param {Job} job
 */
function subagent({ name, description, system, tools }, { model }, job) {
	const params = { model, tools, systemPrompt: system };
	gate(params, job); // approval
	const agent = createAgent(params);
	return tool(
		async ({ query }) => {
			const input = { messages: [{ role: "user", content: query }] };
			return (await agent.invoke(input)).messages.at(-1)?.text;
		},
		{ name, description, schema: z.object({ query: z.string() }) },
	);
}

/** @param {Member} member */
const transferTo = ({ name, description }) =>
	tool(
		(_, /** @type {ToolRuntime} */ { toolCallId }) => {
			const content = `Transferred to ${name}.`;
			const messages = [new ToolMessage({ content, tool_call_id: toolCallId })];
			return new Command({ update: { messages, activeAgent: name } });
		},
		{ name: `transfer_to_${name}`, description, schema: z.object({}) },
	);

/**
 * Gives each model call the prompt and tools of the agent that the state names. The docs prefer this to subgraphs.
 * @param {Member[]} successors
 * @param {Params["tools"]} firstTools
 */
const activeAgent = (successors, firstTools) =>
	createMiddleware({
		name: "activeAgent",
		stateSchema: z.object({ activeAgent: z.string().optional() }),
		wrapModelCall(request, handler) {
			const active = successors.find(
				(a) => a.name === request.state.activeAgent,
			);
			if (!active) return handler({ ...request, tools: firstTools });
			const { system: systemPrompt, tools } = active;
			return handler({ ...request, systemPrompt, tools });
		},
	});

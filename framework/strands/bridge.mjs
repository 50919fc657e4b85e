import {
	AfterInvocationEvent,
	AfterToolCallEvent,
	AgentResultEvent,
	ModelMessageEvent,
} from "@strands-agents/sdk";

/** @typedef {(usage: import("@strands-agents/sdk").Usage) => number} Count */

/**
 * Reports the agent's steps and metrics through its hooks.
 * @param {import("@strands-agents/sdk").Agent} agent
 * @param {import("../plumbing/js/job.js").Job} job
 * @param {Count} prompt Counts the prompt's tokens, with the cached ones.
 */
export function observe(agent, job, prompt = (usage) => usage.inputTokens) {
	agent.addHook(ModelMessageEvent, ({ message }) => {
		const calls = message.content
			.filter((block) => block.type === "toolUseBlock")
			.map(({ toolUseId, name, input }) => ({
				id: toolUseId,
				name,
				arguments: JSON.stringify(input),
			}));
		job.trace({ kind: "model", text: textOf(message), calls });
	});
	agent.addHook(AfterToolCallEvent, ({ tool, toolUse, result }) => {
		// The hook also fires for an unknown tool, where nothing ran.
		if (!tool) return;
		job.trace({
			kind: "tool",
			name: toolUse.name,
			arguments: JSON.stringify(toolUse.input),
			[result.status === "error" ? "error" : "result"]: textOf(result),
		});
	});
	// A run that throws has metrics, but no result.
	agent.addHook(AfterInvocationEvent, () => job.report(figures(agent, prompt)));
	agent.addHook(AgentResultEvent, ({ result }) =>
		job.report(figures(agent, prompt, result.stopReason)),
	);
}

/**
 * @param {import("@strands-agents/sdk").Agent} agent
 * @param {Count} prompt
 * @param {string} [stopReason]
 */
function figures({ metrics }, prompt, stopReason) {
	let { accumulatedUsage: usage, cycleCount, toolMetrics } = metrics;
	usage = metrics.latestAgentInvocation?.usage ?? usage; // memory
	const toolCalls = Object.fromEntries(
		Object.entries(toolMetrics).map(([name, tool]) => [name, tool.callCount]),
	);
	return {
		usage: { input: prompt(usage), output: usage.outputTokens },
		native: {
			stopReason,
			cycleCount,
			toolCalls,
			duration_ms: metrics.totalDuration,
		},
	};
}

/** @param {import("@strands-agents/sdk").Message | import("@strands-agents/sdk").ToolResultBlock} holder */
function textOf({ content }) {
	return content
		.map((block) => (block.type === "textBlock" ? block.text : ""))
		.join("");
}

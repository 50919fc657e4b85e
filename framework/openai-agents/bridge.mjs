import { setTraceProcessors, Usage } from "@openai/agents";
import { successorsOf } from "./team.mjs"; // team

/** @typedef {(span: import("@openai/agents").SpanData) => import("../plumbing/js/job.js").Step | undefined} Reply */

const ignore = async () => {};

/**
 * Reports the agent's steps from its spans: no hook sees a reply or a tool's error.
 * @param {import("@openai/agents").Agent} agent
 * @param {import("../plumbing/js/job.js").Job} job
 * @param {Reply} reply Reads the model's reply from a span that has one. Each API's span differs.
 */
export function observe(agent, job, reply) {
	let total = new Usage();
	setTraceProcessors([
		{
			async onSpanEnd({ spanData: span, error }) {
				const step = reply(span);
				if (step) job.trace(step);
				// A call whose arguments did not parse has a span too, without input.
				if (span.type === "function" && span.input) {
					job.trace({
						kind: "tool",
						name: span.name,
						arguments: span.input,
						[error ? "error" : "result"]: span.output || error?.message,
					});
				}
				job.report({
					usage: { input: total.inputTokens, output: total.outputTokens },
				});
			},
			async onTraceStart() {
				if (job.decisions().length) return; // restart
				total = new Usage();
			},
			onSpanStart: ignore,
			onTraceEnd: ignore,
			forceFlush: ignore,
			shutdown: ignore,
		},
	]);
	// agent_end does not fire on a run that fails, so read the running total.
	/** @param {{usage: Usage}} run */
	const count = ({ usage }) => {
		total = usage;
	};
	agent.on("agent_start", count);
	for (const next of successorsOf(agent)) next.on("agent_start", count); // team
	// A run that goes on from a pause has no agent_start.
	return count; // restart
}

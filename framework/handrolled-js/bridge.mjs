/** @import { Job } from "../plumbing/js/job.js" */
/** @import { Message, ToolCall, Usage } from "./agent.mjs" */

/** Reports the steps and usage of one run. */
export class Bridge {
	#job;
	#total = { input: 0, output: 0 };

	/** @param {Job} job */
	constructor(job) {
		this.#job = job;
	}

	/**
	 * @param {Message} message
	 * @param {Usage} [usage]
	 */
	reply({ content, tool_calls }, usage) {
		const calls = tool_calls?.map((call) => ({
			id: call.id,
			...call.function,
		}));
		this.#job.trace({ kind: "model", text: content, calls });
		if (!usage) return;
		this.#total.input += usage.prompt_tokens ?? 0;
		this.#total.output += usage.completion_tokens ?? 0;
		this.#job.report({ usage: this.#total });
	}

	/**
	 * @param {ToolCall} call
	 * @param {{result: string} | {error: string}} outcome
	 */
	tool(call, outcome) {
		this.#job.trace({ kind: "tool", ...call.function, ...outcome });
	}
}

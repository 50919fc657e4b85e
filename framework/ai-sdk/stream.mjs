import { AsyncLocalStorage } from "node:async_hooks";

/**
 * Returns the function that streams a prompt, and the agent's onError callback that it needs.
 * @param {import("../plumbing/js/job.js").Job} job
 */
export function streaming(job) {
	// textStream throws no error of the provider's: it just ends. onError is the agent's, and is not told whose run failed.
	/** @type {AsyncLocalStorage<unknown[]>} */
	const ownErrors = new AsyncLocalStorage();
	const onError = (/** @type {{error: unknown}} */ { error }) => {
		ownErrors.getStore()?.push(error);
	};

	/**
	 * @param {import("ai").ToolLoopAgent<never, import("ai").ToolSet>} agent
	 * @param {{prompt: string | import("ai").ModelMessage[], abortSignal: AbortSignal}} call
	 * @returns {Promise<import("./agent.mjs").End>}
	 */
	async function stream(agent, call) {
		/** @type {unknown[]} */
		const errors = [];
		const result = await ownErrors.run(errors, () => agent.stream(call));
		for await (const text of result.textStream) job.show(text);
		try {
			return {
				text: await result.text,
				stoppedBy: await result.stoppedBy,
				finishReason: await result.finishReason,
				rawFinishReason: await result.rawFinishReason,
				responseMessages: await result.responseMessages, // memory
				content: await result.content, // approval
				unraised: errors[0],
			};
		} catch (error) {
			// These promises reject if no step ended, which only a caller who awaits them sees.
			return { unraised: errors[0] ?? error };
		}
	}
	return { stream, onError };
}

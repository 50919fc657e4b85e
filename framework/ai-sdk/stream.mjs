/**
 * @param {import("ai").ToolLoopAgent<never, import("ai").ToolSet>} agent
 * @param {{prompt: string | import("ai").ModelMessage[], abortSignal: AbortSignal}} call
 */
export async function stream(agent, call) {
	const result = await agent.stream(call);
	// The SDK delivers errors as parts of the stream, and does not throw them.
	let error;
	for await (const part of result.stream) {
		if (part.type === "error") error ??= part.error;
	}
	if (error) throw error;
	return {
		text: await result.text,
		stoppedBy: await result.stoppedBy,
		finishReason: await result.finishReason,
		rawFinishReason: await result.rawFinishReason,
		responseMessages: await result.responseMessages, // memory
	};
}

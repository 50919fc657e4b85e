import { serve } from "../plumbing/js/serve.mjs";

// Either would turn off the spans that the bridge reads.
delete process.env.OPENAI_AGENTS_DISABLE_TRACING;
if (process.env.NODE_ENV === "test") delete process.env.NODE_ENV;

await serve(
	{
		url: import.meta.url,
		name: "openai-agents",
		framework: "@openai/agents",
		constructor: "Agent",
		adapter: "OpenAIChatCompletionsModel",
		adapters: {
			responses: ["OpenAIResponsesModel"],
			messages: ["aisdk", "@openai/agents-extensions", "@ai-sdk/anthropic"],
		},
		defaultAPI: "responses",
		memory: "MemorySession",
		streaming: "toTextStream",
		features: {
			approval: "needsApproval",
			restart: "RunState.toString, and the session's items as JSON",
			handoff: "handoffs",
			"agent-tool": "asTool",
			"nested-approval": "the outer run's interruptions",
			overlap: "one Agent for all",
			"running-usage": "RunState.usage",
		},
		note:
			"No hook sees a model's reply, so the bridge is a local trace processor in place of the uploader. A " +
			"result has no stop reason of its own, so the path reads that of the last of rawResponses. On chat " +
			"and Messages a streamed reply has none there. It speaks Messages through its AI SDK adapter, which " +
			"is two releases older than the framework.",
	},
	() => import("./agent.mjs"),
	(api) => import(`./${api}.mjs`),
);

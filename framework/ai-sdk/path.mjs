import { serve } from "../plumbing/js/serve.mjs";

await serve(
	{
		url: import.meta.url,
		name: "ai-sdk",
		framework: "ai",
		constructor: "ToolLoopAgent",
		adapter: "createOpenAICompatible",
		adapterPackage: "@ai-sdk/openai-compatible",
		adapters: {
			responses: ["createOpenAI", "@ai-sdk/openai"],
			messages: ["createAnthropic", "@ai-sdk/anthropic"],
			gemini: ["createGoogle", "@ai-sdk/google"],
			converse: ["createAmazonBedrock", "@ai-sdk/amazon-bedrock"],
		},
		defaultAPI: "responses",
		memory: "responseMessages",
		streaming: "textStream",
		features: {
			approval: "toolApproval",
			restart: "the messages as JSON",
			"agent-tool": "an agent in a tool's execute",
			overlap: "one ToolLoopAgent for all",
		},
		lacks: {
			handoff: "its docs teach only subagents and routing",
			"nested-approval": "its docs rule out approvals in a subagent",
		},
		note:
			"As its docs warn, textStream throws no error of the provider's and just ends, so the path passes on " +
			"what onError got, as unraised. On Responses, Messages and Gemini it sends only the extra fields that " +
			"it has an option for. It drops or changes a temperature or a thinking setting that it knows the model " +
			"to refuse.",
	},
	() => import("./agent.mjs"),
	(api) => import(`./${api}.mjs`),
);

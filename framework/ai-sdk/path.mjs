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
		},
		defaultAPI: "responses",
	},
	() => import("./agent.mjs"),
	(api) => import(`./${api}.mjs`),
);

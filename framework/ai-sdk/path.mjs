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
		memory: "responseMessages",
		note:
			"On Responses and Messages it sends only the extra fields that it has an option for. On Responses it " +
			"drops the temperature beside a reasoning effort, unless it knows that the model takes both.",
	},
	() => import("./agent.mjs"),
	(api) => import(`./${api}.mjs`),
);

import { serve } from "../plumbing/js/serve.mjs";

await serve(
	{
		url: import.meta.url,
		name: "strands",
		framework: "@strands-agents/sdk",
		constructor: "Agent",
		adapter: "OpenAIModel",
		adapters: { responses: ["OpenAIModel"], messages: ["AnthropicModel"] },
		defaultAPI: "responses",
		alwaysStreams: true,
		note: "On chat, no setting turns off stream_options.",
	},
	() => import("./agent.mjs"),
	(api) => import(`./${api}.mjs`),
);

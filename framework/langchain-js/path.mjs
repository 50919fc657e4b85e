import { serve } from "../plumbing/js/serve.mjs";

// Any of these in the user's shell would upload each run to LangSmith.
for (const name of Object.keys(process.env)) {
	if (/^LANG(CHAIN|SMITH)_TRACING/.test(name)) delete process.env[name];
}

await serve(
	{
		url: import.meta.url,
		name: "langchain-js",
		framework: "langchain",
		constructor: "createAgent",
		adapter: "ChatOpenAI",
		adapterPackage: "@langchain/openai",
		adapters: {
			responses: ["ChatOpenAI", "@langchain/openai"],
			messages: ["ChatAnthropic", "@langchain/anthropic"],
		},
		memory: "MemorySaver",
		note:
			"It streams through stream(): streamEvents v3, which fails in other ways, is deprecated from 1.6.8. " +
			"ChatOpenAI sends a few model names, such as codex, to the Responses API even when chat is asked for. " +
			"A run has no usage total, so the bridge adds up the usage_metadata of its replies.",
	},
	() => import("./agent.mjs"),
	(api) => import(`./${api}.mjs`),
);

import { serve } from "../plumbing/js/serve.mjs";

await serve(
	{
		url: import.meta.url,
		name: "strands",
		framework: "@strands-agents/sdk",
		constructor: "Agent",
		adapter: "OpenAIModel",
		adapters: {
			responses: ["OpenAIModel"],
			messages: ["AnthropicModel"],
			gemini: ["GoogleModel", "@google/genai"],
			converse: ["BedrockModel", "@aws-sdk/client-bedrock-runtime"],
		},
		defaultAPI: "converse",
		alwaysStreams: true,
		memory: "the Agent's own messages",
		streaming: "the text deltas of Agent.stream",
		features: {
			approval: "HumanInTheLoop",
			restart: "SessionManager with LocalFileStorage",
			"agent-tool": "asTool",
			overlap: "an Agent for each request, with one model and tools",
		},
		lacks: {
			handoff:
				"relay cannot script its Swarm, which hands over and answers by structured output",
			"nested-approval": "asTool does not pass an interrupt on",
		},
		note:
			"invoke() asks for a stream too; only BedrockModel can be told not to, and the path leaves it as it is. " +
			"An Agent has no limit of turns unless it is given one. On chat, no " +
			"setting turns off stream_options. On the other APIs the answer is joined from the text blocks " +
			"of lastMessage, since toString() would add the reasoning and a line end between blocks. " +
			"HumanInTheLoop shows a call only inside its question, from which the path reads it, and passes on no " +
			"reason for a refusal.",
	},
	() => import("./agent.mjs"),
	(api) => import(`./${api}.mjs`),
);

// An agent on Google's SDK alone, as installed in the folder that its argument names. It names no address and no key.
import { createRequire } from "node:module";

const { GoogleGenAI } = createRequire(`${process.argv[2]}/`)("@google/genai");
const parameters = { type: "OBJECT", properties: { city: { type: "STRING" } } };
const chat = new GoogleGenAI({}).chats.create({
	model: "gemini-3.5-flash",
	config: {
		tools: [{ functionDeclarations: [{ name: "get_weather", parameters }] }],
	},
});

let reply = await chat.sendMessage({ message: "What is the weather in Paris?" });
while (reply.functionCalls) {
	const message = reply.functionCalls.map(({ id, name, args }) => ({
		functionResponse: {
			id,
			name,
			response: { output: `It is sunny in ${args.city}.` },
		},
	}));
	reply = await chat.sendMessage({ message });
}
console.log(reply.text);

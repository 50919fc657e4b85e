// An agent with hard-coded providers, of which the second is a fallback, and its key in .env.
// An argument replaces both addresses.

process.loadEnvFile();
if (process.env.GROQ_API_KEY.startsWith("real"))
	throw new Error("it got the real key");

const given = process.argv[2];
const tools = ["get_weather", "get_time"].map((name) => ({
	type: "function",
	function: { name, parameters: { type: "object" } },
}));

async function ask(provider, messages) {
	const response = await fetch(`${given ?? provider}/chat/completions`, {
		method: "POST",
		headers: { Authorization: `Bearer ${process.env.GROQ_API_KEY}` },
		body: JSON.stringify({ model: "m", messages, tools }),
	});
	if (!response.ok) throw new Error(await response.text());
	return (await response.json()).choices[0].message;
}

async function answer(messages) {
	for (let turn = 0; turn < 5; turn++) {
		const message = await ask("https://first.test/v1", messages).catch(() =>
			ask("https://second.test/api", messages),
		);
		if (!message.tool_calls?.length) return message.content;
		messages.push(message);
		for (const { id, function: called } of message.tool_calls)
			messages.push({
				role: "tool",
				tool_call_id: id,
				content: `ran ${called.name}`,
			});
	}
	throw new Error("too many turns");
}

console.log(await answer([{ role: "user", content: "Hello" }]));

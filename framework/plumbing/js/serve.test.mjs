import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import {
	mkdirSync,
	mkdtempSync,
	rmSync,
	symlinkSync,
	writeFileSync,
} from "node:fs";
import { createServer } from "node:http";
import { createServer as createHTTP2Server } from "node:http2";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import { splitLines } from "./lines.mjs";

async function listen(t, handler) {
	const server = createServer(handler).listen(0, "127.0.0.1");
	await once(server, "listening");
	t.after(() => server.close().closeAllConnections());
	return `http://127.0.0.1:${server.address().port}`;
}

/** Starts testdata/path.mjs, with a linked checkout as its framework. */
async function startPath(t, handler, exported = "run") {
	const folder = mkdtempSync(join(tmpdir(), "relay-"));
	t.after(() => rmSync(folder, { recursive: true }));
	mkdirSync(join(folder, "node_modules"));
	writeFileSync(join(folder, "package.json"), '{"version":"1.2.3"}');
	writeFileSync(join(folder, "agent.mjs"), "// agent");
	symlinkSync(folder, join(folder, "node_modules", "fake"));

	const base = await listen(t, handler);
	const program = fileURLToPath(new URL("testdata/path.mjs", import.meta.url));
	const child = spawn(process.execPath, [
		program,
		pathToFileURL(join(folder, "path.mjs")).href,
		exported,
	]);
	t.after(() => child.kill());
	const messages = new PassThrough({ objectMode: true });
	child.stdout.on(
		"data",
		splitLines((line) => messages.write(JSON.parse(line))),
	);
	const iterator = messages[Symbol.asyncIterator]();
	const next = async () => (await iterator.next()).value;
	const send = (message) => child.stdin.write(`${JSON.stringify(message)}\n`);
	const run = (prompt, job) => {
		send({
			type: "run",
			job: { base_url: `${base}/v1`, prompt, settings: {}, ...job },
		});
		return next();
	};
	return {
		base,
		child,
		exit: once(child, "exit"),
		hello: await next(),
		next,
		send,
		run,
	};
}

test("the greeting names the installed version and the sources", async (t) => {
	const { hello } = await startPath(t);
	assert.equal(hello.version, "1.2.3 (local checkout)");
	assert.deepEqual(hello.sources, [{ name: "agent.mjs", text: "// agent" }]);
	assert.deepEqual(
		[hello.adapter, hello.adapters, hello.default_api],
		[
			"Model",
			{ responses: "Own", messages: "Other (fake 1.2.3 (local checkout))" },
			"responses",
		],
	);
});

test("an API's client is loaded once, and only for a job in that API", async (t) => {
	const { run } = await startPath(t);
	for (const [api, answer] of [
		[undefined, "chat: chat client of chat"],
		["messages", "messages: messages client of chat,messages"],
		["messages", "messages: messages client of chat,messages"],
		[undefined, "chat: chat client of chat,messages"],
	]) {
		assert.equal((await run("client", { api })).answer, answer);
	}
});

test("a cancel reaches a job whose client is still loading", async (t) => {
	const path = await startPath(t, (_, response) =>
		setTimeout(() => response.end(), 2000).unref(),
	);
	const done = path.run("get", { api: "responses", model: path.base });
	path.send({ type: "cancel" });
	assert.equal((await done).error_class, "TimeoutError");
});

test("tools are open at once, and may be canned, large or failing", async (t) => {
	const { run, next, send } = await startPath(t);
	const large = "é\u2028".repeat(1e6);
	const a = await run("tools", {
		tools: [{ name: "a" }, { name: "b" }, { name: "c", canned: "" }],
	});
	const b = await next();
	send({ type: "tool_result", id: b.id, error: "broke" });
	send({ type: "tool_result", id: a.id, result: large });
	const done = await next();
	assert.ok(done.answer === `${large}|broke|`);
	assert.ok(done.ns.tools > 0);
});

test("another origin is refused, also behind a redirect", async (t) => {
	let reached = 0;
	const other = await listen(t, (_, response) => response.end(`${++reached}`));
	const { base, run } = await startPath(t, ({ url }, response) => {
		const location = { "/away": `${other}/x`, "/near": "/ok" }[url];
		if (location) response.writeHead(307, { location });
		response.end("ok");
	});
	for (const model of [`${other}/x`, `${base}/away`]) {
		const done = await run("get", { model });
		assert.deepEqual(done.outside, [`${other}/x`]);
		assert.match(done.error, /refused/);
	}
	const done = await run("get", { model: `${base}/near` });
	assert.deepEqual([done.answer, done.outside, reached], ["ok", [], 0]);
});

test("Node's own clients are refused another origin too", async (t) => {
	let reached = 0;
	const other = await listen(t, (_, response) => response.end(`${++reached}`));
	const { base, run } = await startPath(t, (_, response) => response.end("ok"));
	for (const prompt of ["get with node:http", "get with node:http2"]) {
		const done = await run(prompt, { model: `${other}/` });
		assert.deepEqual(done.outside, [`${other}/`]);
		assert.match(done.error, /refused/);
	}
	const done = await run("get with node:http", { model: base });
	assert.deepEqual([done.answer, done.outside, reached], ["ok", [], 0]);
});

test("HTTP/2 is timed, and its session serves no job with another origin", async (t) => {
	const server = createHTTP2Server((_, response) => {
		response.write("a");
		setTimeout(() => response.end("b"), 300);
	}).listen(0, "127.0.0.1");
	await once(server, "listening");
	t.after(() => server.close());
	const model = `http://127.0.0.1:${server.address().port}/`;
	const { run } = await startPath(t);
	const job = { model, base_url: `${model}v1` };
	const { answer, ns } = await run("get with node:http2", job);
	assert.equal(answer, "ab");
	assert.ok(ns.model > 50e6, "the wait in the body is the model's");
	assert.ok(ns.total - ns.model >= 100e6, "work on a chunk is the loop's");
	const later = await run("get with node:http2", { model });
	assert.deepEqual(later.outside, [model]);
});

test("an error carries its causes and what was known", async (t) => {
	const done = await (await startPath(t)).run("fail");
	assert.deepEqual(
		[done.error, done.error_class],
		["outer: inner", "RangeError"],
	);
	assert.deepEqual(done.usage, { input: 1, output: 2 });
	assert.equal(done.trace[0].calls[0].arguments, '{"b":1}');
});

test("shown text is parted at a discard, and an unraised failure is no error", async (t) => {
	const { run } = await startPath(t);
	const { shown, unraised, error } = await run("stream");
	assert.deepEqual(shown, ["fir", "second"]);
	assert.deepEqual([unraised, error], ["outer: inner", undefined]);
	assert.deepEqual((await run("builds")).shown, [""]);
});

test("an error's class is text, whatever its name is", async (t) => {
	const done = await (await startPath(t)).run("fail with a number");
	assert.equal(done.error_class, "502");
});

test("a late rejection is its own run's panic", async (t) => {
	const { run, exit } = await startPath(t);
	assert.equal((await run("leak")).panic, "late");
	assert.equal((await exit)[0], 1);
});

test("cancel aborts a stalled request", async (t) => {
	const path = await startPath(t, () => path.send({ type: "cancel" }));
	const done = await path.run("get", { model: path.base });
	assert.equal(done.error_class, "TimeoutError");
});

test("it exits when stdin closes in the middle of a run", async (t) => {
	const path = await startPath(t, () => path.child.stdin.end());
	path.run("get", { model: path.base });
	assert.equal((await path.exit)[0], 0);
});

test("a big seed keeps its digits", { skip: !JSON.rawJSON }, async (t) => {
	const { run } = await startPath(t);
	const seed = JSON.rawJSON("9007199254740993");
	assert.equal(
		(await run("settings", { settings: { seed } })).answer,
		seed.rawJSON,
	);
});

test("the floor posts each body", async (t) => {
	const bodies = [];
	const { base, send, next } = await startPath(t, async (request, response) => {
		bodies.push((await request.toArray()).join(""));
		response.end();
	});
	send({ type: "floor", url: base, bodies: ["1", "2"] });
	assert.ok((await next()).ns.total > 0);
	assert.deepEqual(bodies, ["1", "2"]);
});

test("the calls that wait are listed as text", async (t) => {
	const { run } = await startPath(t);
	assert.deepEqual((await run("pause")).waiting, [
		{ id: "7", name: "pay", arguments: '{"euros":12}' },
	]);
	assert.equal((await run("builds")).waiting, undefined);
});

test("decisions reach the agent that paused, for one run only", async (t) => {
	const { run } = await startPath(t, undefined, "build");
	const job = { remember: true, gated: ["pay"] };
	const [call] = (await run("pause", job)).waiting;
	const decisions = [{ ...call, approved: false, reason: "too much" }];
	const resumed = await run("", { ...job, decisions });
	assert.deepEqual(JSON.parse(resumed.answer), [1, decisions]);
	assert.deepEqual(JSON.parse((await run("", job)).answer), [1, []]);
});

test("a job has its gates, agents and folder, or empty lists", async (t) => {
	const { run } = await startPath(t);
	const seen = async (job) => JSON.parse((await run("lifecycle", job)).answer);
	assert.deepEqual(await seen(), { gated: [], agents: [] });
	const billing = { name: "billing", system: "Bill.", handoff: true };
	const job = { gated: ["pay"], agents: [billing], state_dir: "saved" };
	assert.deepEqual(await seen(job), {
		...job,
		agents: [{ ...billing, tools: [] }],
	});
});

test("a further agent's tool runs in relay", async (t) => {
	const { run, next, send } = await startPath(t);
	const call = await run("call an agent's tool", {
		tools: [{ name: "own" }],
		agents: [{ name: "billing", tools: [{ name: "pay" }] }],
	});
	assert.deepEqual(
		[call.type, call.name, call.arguments],
		["tool", "pay", '{"a":1}'],
	);
	send({ type: "tool_result", id: call.id, result: "paid" });
	assert.equal((await next()).answer, "paid");
});

test("two prompts are open at once, and done waits for both", async (t) => {
	const { run, next, send } = await startPath(t, undefined, "build");
	const first = await run("call a tool", {
		beside: "call an agent's tool",
		tools: [{ name: "own" }],
		agents: [{ tools: [{ name: "other" }] }],
	});
	const second = await next();
	send({ type: "tool_result", id: first.id, result: "mine" });
	await sleep(50);
	send({ type: "tool_result", id: second.id, result: "theirs" });
	const done = await next();
	assert.deepEqual([done.answer, done.beside.answer], ["mine", "theirs"]);
});

test("two prompts share one build, and fail apart", async (t) => {
	const { run } = await startPath(t, undefined, "build");
	const second = await run("builds", { beside: "fail" });
	assert.deepEqual(
		[second.answer, second.error, second.beside.error],
		["1", undefined, "outer: inner"],
	);
	const first = await run("fail", { beside: "builds" });
	assert.deepEqual(
		[first.error, first.beside.answer, first.beside.error],
		["outer: inner", "1", undefined],
	);
	assert.equal((await run("builds")).beside, undefined);
});

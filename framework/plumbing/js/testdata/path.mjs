// A path whose agent does what the prompt names.
import { once } from "node:events";
import { get } from "node:http";
import { connect } from "node:http2";
import { setTimeout } from "node:timers/promises";
import { serve } from "../serve.mjs";

const facts = {
	url: process.argv[2],
	name: "test",
	framework: "fake",
	constructor: "Agent",
	adapter: "Model",
	adapters: { responses: ["Own"], messages: ["Other", "fake"] },
	defaultAPI: "responses",
};

const loaded = [];

async function loadClient(api) {
	if (api !== "chat") await setTimeout(20);
	loaded.push(api);
	return `${api} client`;
}

async function load() {
	// Kept at load, as some frameworks do.
	const { fetch } = globalThis;
	let builds = 0;
	let session;
	const agents = {
		async builds() {
			return { answer: String(builds) };
		},
		async tools(job) {
			console.log("noise");
			const settled = await Promise.allSettled(
				job.tools.map((tool) => tool.call("{}")),
			);
			return {
				answer: settled.map((s) => s.value ?? s.reason.message).join("|"),
			};
		},
		async get(job) {
			const response = await fetch(job.model, { signal: job.signal });
			return { answer: await response.text() };
		},
		async "get plainly"(job) {
			await fetch(job.model);
			return {};
		},
		async "get with node:http"(job) {
			const [response] = await once(get(job.model), "response");
			return { answer: (await response.toArray()).join("") };
		},
		async "get with node:http2"(job) {
			session ??= connect(job.model);
			let answer = "";
			for await (const chunk of session.request().end()) {
				answer += chunk;
				// 100 ms of the loop's own work.
				Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);
			}
			return { answer };
		},
		async client(job, client) {
			return { answer: `${job.api}: ${client} of ${loaded}` };
		},
		async settings(job) {
			return { answer: JSON.stringify(job.settings.seed) };
		},
		async fail(job) {
			job.report({ usage: { input: 1, output: 2 } });
			job.trace({ kind: "model", calls: [{ name: "a", arguments: { b: 1 } }] });
			throw new RangeError("outer", { cause: new Error("inner") });
		},
		async "fail with a number"() {
			throw Object.assign(new Error("failed"), { name: 502 });
		},
		async stream(job) {
			job.show("fir");
			job.discard();
			job.show("sec");
			job.show("ond");
			return { unraised: new Error("outer", { cause: new Error("inner") }) };
		},
		async pause() {
			return { waiting: [{ id: 7, name: "pay", arguments: { euros: 12 } }] };
		},
		async ""(job) {
			return { answer: JSON.stringify([builds, job.decisions()]) };
		},
		async lifecycle({ gated, agents, state_dir }) {
			return { answer: JSON.stringify({ gated, agents, state_dir }) };
		},
		async "call a tool"(job) {
			return { answer: await job.tools[0].call("{}") };
		},
		async "call an agent's tool"(job) {
			return { answer: await job.agents[0].tools[0].call('{"a":1}') };
		},
		async leak() {
			Promise.reject(new Error("late"));
			return { answer: "fine" };
		},
	};
	const run = (job, client) => agents[job.prompt](job, client);
	function build(job, client) {
		builds++;
		return (prompt, signal) => run({ ...job, prompt, signal }, client);
	}
	// An agent may export either, so each has its tests.
	return process.argv[3] === "build" ? { build } : { run };
}

await serve(facts, load, loadClient);

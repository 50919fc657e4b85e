// The child end of docs/formats.md. A path's path.mjs is one call:
//
//	await serve(
//		{ url: import.meta.url, name: "mine", ... },
//		() => import("./agent.mjs"),
//		(api) => import(`./${api}.mjs`),
//	);

/** @import { AgentModule, API, Result } from "./job.js" */
import {
	setImmediate as macrotask,
	setTimeout as sleep,
} from "node:timers/promises";
import { Build } from "./build.mjs";
import { errorClass, errorText } from "./errors.mjs";
import { guarded } from "./guard.mjs";
import { hello } from "./hello.mjs";
import { splitLines } from "./lines.mjs";
import { peakRSS } from "./memory.mjs";
import { parseMessage } from "./message.mjs";
import { guardNodeHTTP } from "./nodehttp.mjs";
import { Run } from "./run.mjs";
import { timed } from "./timed.mjs";

/** A run that the user cancelled stays open so long, so that work which goes on behind its return is seen. */
const afterCancelMS = 200;

const bareFetch = globalThis.fetch;
const write = process.stdout.write.bind(process.stdout);

/** @type {Run | undefined} */
let current;
/**
 * @type {Build | undefined} That of the run in progress, or of the last job if that went well or is part of a
 * conversation.
 */
let build;
/** The one origin that the agent may reach. */
let allowed = "";
/** @type {string[]} URLs refused since the last `done`, or since the start. */
const outside = [];

/**
 * Serves an agent until stdin closes.
 * @template Client
 * @param {import("./hello.mjs").Facts} facts
 * @param {() => Promise<AgentModule<Client>>} load Imports the agent. It is called once
 *   fetch is guarded, so that no framework can keep the bare one.
 * @param {(api: API) => Promise<Client>} [loadClient] Imports what the agent needs for one API:
 *   for chat at the start, and for another when a job asks for it, before its clock starts.
 */
export async function serve(facts, load, loadClient) {
	// The console writes through this too.
	process.stdout.write = process.stderr.write.bind(process.stderr);
	globalThis.fetch = guarded(timedFetch, check);
	process.on("uncaughtException", panic);
	process.on("unhandledRejection", panic);

	const agent = load();
	/** @type {Map<API, Client | undefined>} */
	const clients = new Map();
	/** @param {API} api */
	async function agentFor(api) {
		const module = await agent;
		if (!clients.has(api)) clients.set(api, await loadClient?.(api));
		const client = /** @type {Client} */ (clients.get(api));
		return { module, client };
	}

	const ready = agentFor("chat").then(() => send(hello(facts)));
	// Messages keep their order, so a cancel cannot pass a job whose client is loading.
	let queue = ready;
	process.stdin.on("end", () => process.exit(0));
	process.stdin.on(
		"data",
		splitLines((line) => {
			queue = queue.then(() => receive(parseMessage(line), agentFor));
		}),
	);
	await ready;
}

/**
 * Acts on a message. It does not wait for a run to end.
 * @template Client
 * @param {ReturnType<typeof parseMessage>} message
 * @param {(api: API) => Promise<{module: AgentModule<Client>, client: Client}>} agentFor
 */
async function receive(message, agentFor) {
	switch (message.type) {
		case "run": {
			const job = { api: "chat", ...message.job };
			const { prompt, beside, decisions, ...sent } = job;
			// Not before the first job, since it loads parts of Node that no start would.
			if (!allowed) guardNodeHTTP(check, () => current?.clock);
			const { module, client } = await agentFor(sent.api);
			allowed = new URL(sent.base_url).origin;
			if (!build?.serves(sent)) build = new Build(sent);
			return void start(
				build.work(module, client, { prompt, beside, decisions }),
			);
		}
		case "floor":
			return void start((run) => floor(run, message));
		case "tool_result":
			return current?.toolResult(message);
		case "cancel":
			return current?.cancel(message.by_user);
	}
}

/** @param {(run: Run) => Promise<Result>} work */
async function start(work) {
	const run = new Run(send);
	current = run;
	const outcome = await run.outcome(() => work(run));
	// Node reports an unhandled rejection late; it belongs to this run.
	await macrotask();
	if (run.signal.reason?.name === "AbortError") await sleep(afterCancelMS);
	if (current === run) send(done(run, outcome));
}

/**
 * @param {Run} run
 * @param {{url: string, bodies?: string[]}} message
 */
async function floor({ clock, signal }, { url, bodies }) {
	const headers = { "content-type": "application/json" };
	for (const body of bodies ?? []) {
		const close = clock.open("model");
		const response = await bareFetch(url, {
			method: "POST",
			headers,
			body,
			signal,
		});
		await response.arrayBuffer();
		close();
	}
	return {};
}

/** @param {unknown} error */
function panic(error) {
	console.error(error);
	let last = "";
	if (current) {
		const outcome = {
			panic: errorText(error),
			error_class: errorClass(error),
			ns: current.clock.read(),
		};
		last = `${JSON.stringify(done(current, outcome))}\n`;
	}
	// Exit only once the pipe has taken it all.
	write(last, () => process.exit(1));
}

/**
 * @param {Run} run
 * @param {object} outcome
 */
function done(run, outcome) {
	current = undefined;
	if (build) build.run = undefined;
	const failed = "error" in outcome || run.signal.aborted;
	if (failed && !build?.remembers) build = undefined;
	return {
		type: "done",
		...outcome,
		...run.claims(),
		outside: outside.splice(0),
		peak_rss: peakRSS(),
	};
}

/** @param {object} message */
function send(message) {
	write(`${JSON.stringify(message)}\n`);
}

/**
 * @param {string | URL | Request} input
 * @param {RequestInit} [init]
 */
function timedFetch(input, init) {
	const request = () => bareFetch(input, init);
	return current ? timed(current.clock, request) : request();
}

/** @param {URL} url */
function check(url) {
	// A data: URL never leaves the process.
	if (url.origin === allowed || url.protocol === "data:") return;
	outside.push(url.href);
	throw new TypeError(
		`relay refused a request to ${url.href}: it is outside the base URL`,
	);
}

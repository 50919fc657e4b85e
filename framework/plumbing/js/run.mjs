/** @import { Figures, Result, Step } from "./job.js" */
import { Clock } from "./clock.mjs";
import { asCount, asStep, asText, texts } from "./coerce.mjs";
import { errorClass, errorText } from "./errors.mjs";

// Ids never repeat, so a late result cannot reach a later run.
let lastID = 0;

/** The state of one run, from relay's message to `done`. */
export class Run {
	clock = new Clock();
	#send;
	#abort = new AbortController();
	/** @type {Step[]} */
	#trace = [];
	#shown = [""];
	/** @type {Promise<object> | undefined} */
	#beside;
	/** @type {Figures} */
	#figures = {};
	/** @type {Map<number, {resolve(result: string): void, reject(error: unknown): void}>} */
	#openCalls = new Map();

	/** @param {(message: object) => void} send */
	constructor(send) {
		this.#send = send;
	}

	get signal() {
		return this.#abort.signal;
	}

	/** @param {Step} step */
	trace(step) {
		this.#trace.push(step);
	}

	/** @param {unknown} text */
	show(text) {
		this.#shown[this.#shown.length - 1] += asText(text);
	}

	discard() {
		this.#shown.push("");
	}

	/** @param {Figures} figures */
	report(figures) {
		Object.assign(this.#figures, figures);
	}

	/** @param {{id: number, result?: string, error?: string}} message */
	toolResult({ id, result, error }) {
		const call = this.#openCalls.get(id);
		this.#openCalls.delete(id);
		if (error) call?.reject(new Error(error));
		else call?.resolve(result ?? "");
	}

	/** @param {boolean} [byUser] */
	cancel(byUser) {
		const timeout = "The operation was aborted due to timeout";
		this.#abort.abort(
			byUser ? undefined : new DOMException(timeout, "TimeoutError"),
		);
		for (const call of this.#openCalls.values())
			call.reject(this.signal.reason);
		this.#openCalls.clear();
	}

	/**
	 * Starts the work for another user's prompt.
	 * @param {() => Promise<Result>} work
	 */
	beside(work) {
		this.#beside = this.#end(work);
	}

	/**
	 * Awaits work and any beside it, and returns their part of `done`.
	 * @param {() => Promise<Result>} work
	 */
	async outcome(work) {
		return { ...(await this.#end(work)), beside: await this.#beside };
	}

	/** @param {() => Promise<Result>} work */
	async #end(work) {
		try {
			const { answer, stop, unraised, waiting } = await work();
			return {
				ns: this.clock.read(),
				answer: asText(answer),
				stop: asText(stop),
				unraised: unraised ? errorText(unraised) : undefined,
				waiting: waiting?.map(texts),
			};
		} catch (error) {
			return {
				ns: this.clock.read(),
				error: errorText(error),
				error_class: errorClass(error),
			};
		}
	}

	/** Returns what the agent has said of itself. */
	claims() {
		const { usage: { input, output } = {}, native } = this.#figures;
		const counted = input != null || output != null;
		const usage = counted
			? { input: asCount(input), output: asCount(output) }
			: null;
		const trace = this.#trace.map(asStep);
		return { usage, native, trace, shown: this.#shown };
	}

	/**
	 * Runs a tool in relay.
	 * @param {string} name
	 * @param {string} text
	 * @returns {Promise<string>}
	 */
	call(name, text) {
		// An agent that passes on what a provider sent may hand over anything.
		if (typeof text !== "string")
			throw new Error(`invalid arguments: ${typeof text}, not text`);
		const id = ++lastID;
		const close = this.clock.open("tools");
		return new Promise((resolve, reject) => {
			this.#openCalls.set(id, { resolve, reject });
			this.#send({ type: "tool", id, name, arguments: text });
			// relay is told all the same, since it judges a tool that starts after a cancel.
			this.signal.throwIfAborted();
		}).finally(close);
	}
}

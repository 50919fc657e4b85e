/** @import { AgentModule, Ask, Decision, Job, Result, Tool } from "./job.js" */
/** @import { Run } from "./run.mjs" */

/** @typedef {Tool & {canned?: string}} SentTool */
/** @typedef {Omit<Job, "tools"> & {tools?: SentTool[]}} SentJob A job as relay sends it, without its Request. */
/** @typedef {{prompt: string, beside?: string, decisions?: Decision[]}} Request What differs between a build's jobs. */

/**
 * An agent after its set-up. The tools and other functions that it was given
 * lead to the run that is using it, and between runs nowhere.
 */
export class Build {
	/** @type {Ask | undefined} */
	#ask;
	/** @type {Run | undefined} */
	run;
	/** @type {Decision[]} */
	#decisions = [];
	#sent;
	#key;

	/** @param {SentJob} sent */
	constructor(sent) {
		this.#sent = sent;
		// Taken now, since a framework may change what it is handed.
		this.#key = JSON.stringify(sent);
	}

	get remembers() {
		return this.#sent.remember;
	}

	/** @param {SentJob} sent */
	serves(sent) {
		return this.#key === JSON.stringify(sent);
	}

	/**
	 * Returns the work of one run, which sets the agent up if no earlier run has.
	 * @template Client
	 * @param {AgentModule<Client>} module
	 * @param {Client} client
	 * @param {Request} request
	 * @returns {(run: Run) => Promise<Result>}
	 */
	work(module, client, { prompt, beside, decisions = [] }) {
		const job = this.#job();
		return async (run) => {
			this.run = run;
			this.#decisions = decisions;
			const ask =
				"build" in module
					? await this.#built(() => module.build(job, client), run)
					: /** @type {Ask} */ (
							(prompt, signal) => module.run({ ...job, prompt, signal }, client)
						);
			const first = ask(prompt, run.signal);
			if (beside) run.beside(() => ask(beside, run.signal));
			return first;
		};
	}

	/**
	 * @param {() => Ask | Promise<Ask>} setUp
	 * @param {Run} run
	 */
	async #built(setUp, run) {
		if (this.#ask) return this.#ask;
		try {
			this.#ask = await setUp();
			return this.#ask;
		} finally {
			run.clock.endSetup();
		}
	}

	/** @param {SentTool[] | undefined} tools */
	#bound(tools) {
		return (tools ?? []).map(({ canned, ...tool }) => ({
			...tool,
			call: async (/** @type {string} */ text) => {
				if (!this.run)
					throw new Error(`${tool.name} was called after its run had ended`);
				return canned ?? this.run.call(tool.name, text);
			},
		}));
	}

	/**
	 * Adds to relay's job what cannot travel as JSON.
	 * @returns {Job}
	 */
	#job() {
		const sent = this.#sent;
		return {
			...sent,
			settings: {
				...sent.settings,
				temperature: sent.settings.temperature ?? null,
				seed: sent.settings.seed ?? null,
				extra: sent.settings.extra ?? {},
			},
			tools: this.#bound(sent.tools),
			gated: sent.gated ?? [],
			decisions: () => this.#decisions,
			agents: (sent.agents ?? []).map((agent) => ({
				...agent,
				tools: this.#bound(agent.tools),
			})),
			trace: (step) => this.run?.trace(step),
			show: (text) => this.run?.show(text),
			discard: () => this.run?.discard(),
			report: (figures) => this.run?.report(figures),
		};
	}
}

/** Splits a run's time into model and tools. Overlapping spans count once. */
export class Clock {
	#now;
	#start;
	#last;
	#open = { model: 0, tools: 0 };
	#spent = { model: 0, tools: 0 };
	#setup = 0;

	/** @param {() => number} now The time in milliseconds. */
	constructor(now = () => performance.now()) {
		this.#now = now;
		this.#start = this.#last = now();
	}

	/**
	 * Opens a span, and returns the function that closes it.
	 * @param {"model" | "tools"} kind
	 */
	open(kind) {
		this.#advance();
		this.#open[kind]++;
		return () => {
			this.#advance();
			this.#open[kind]--;
		};
	}

	/** Books all time so far as set-up. That is never 0, which would say that there was none. */
	endSetup() {
		this.#setup = Math.max(1, this.read().total);
		this.#start = this.#last;
		this.#spent = { model: 0, tools: 0 };
	}

	/** Returns the nanoseconds so far. */
	read() {
		this.#advance();
		return {
			total: Math.ceil((this.#last - this.#start) * 1e6),
			model: Math.floor(this.#spent.model * 1e6),
			tools: Math.floor(this.#spent.tools * 1e6),
			setup: this.#setup,
		};
	}

	#advance() {
		const now = this.#now();
		if (this.#open.model) this.#spent.model += now - this.#last;
		else if (this.#open.tools) this.#spent.tools += now - this.#last;
		this.#last = now;
	}
}

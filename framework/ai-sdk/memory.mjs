/** @import { ModelMessage } from "ai" */
import { decided } from "./approval.mjs"; // approval
import { load, save } from "./restart.mjs"; // restart

/** Carries the conversation, which the agent leaves to its caller. A prompt that throws leaves no messages to keep. */
export class Memory {
	/** @type {ModelMessage[] | undefined} */
	#messages;
	#job; // approval

	/** @param {import("../plumbing/js/job.js").Job} job */
	constructor(job) {
		if (job.remember) this.#messages = [];
		this.#messages = load(job) ?? this.#messages; // restart
		this.#job = job; // approval
	}

	/**
	 * @param {string} content
	 * @returns {string | ModelMessage[]}
	 */
	recall(content) {
		if (!this.#messages) return content;
		return [...this.#messages, this.#next(content)];
	}

	/**
	 * @param {string} content
	 * @param {ModelMessage[]} [responseMessages]
	 */
	keep(content, responseMessages) {
		if (!responseMessages) return;
		this.#messages?.push(this.#next(content), ...responseMessages);
		save(this.#job, this.#messages); // restart
	}

	/**
	 * @param {string} content
	 * @returns {ModelMessage}
	 */
	#next(content) {
		return decided(this.#job) ?? { role: "user", content };
	}
}

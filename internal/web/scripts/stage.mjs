// Shows what a view's address names, and says truly what state that is in.
// In an address, result names the job whose page is shown, and job one that is to take its place.
/** @import {Job} from "./server.mjs" */
import {
	addressOf,
	element,
	find,
	goTo,
	keepingFocus,
	readAddress,
	withValues,
} from "../../show/page/scripts/dom.mjs";
import { listJobs } from "./jobs.mjs";
import { ask, askForJob, cancelJob, jobStandIn, messageOf } from "./server.mjs";

const statusWords = {
	running: "Running…",
	done: "Done",
	cancelled: "Cancelled",
	failed: "Failed",
	expired: "",
};

/** Why a result is still shown, by the state of the job that was to take its place. */
const stillShown = {
	running: "A new run is under way.",
	done: "The new one is ready, but lacks what is chosen here.",
	cancelled: "The new run was cancelled.",
	failed: "The new run failed.",
	expired: "The new one has expired.",
};

/** The main element of a page that relay rendered and escaped. @param {string} text */
export const mainOf = (text) =>
	find("main", new DOMParser().parseFromString(text, "text/html"));

/** A run's steps so far, as a page. @param {string} html */
const pageOfSteps = (html) =>
	`<!doctype html><html lang="en">${document.head.outerHTML}<body><main>${html}</main></body></html>`;

export class Stage {
	/** The page that is shown, as Save writes it, or "". */
	document = "";
	/** The jobs that the address names as its result, and as its job. @type {{result?: Job, job?: Job}} */
	named = {};
	/** The latest published page, by its route. */
	published = { route: "", text: "" };
	following = new AbortController();
	starting = false;
	/** Why the job that was last asked for did not begin, or "". */
	refusal = "";

	/** @param {string} name */
	constructor(name) {
		this.name = name;
		/** The view's latest address. The navigation returns to it. */
		this.address = `#${name}`;
		this.view = find(`#${name}`);
		this.result = find(".result", this.view);
		this.welcome = [...this.result.childNodes];
		this.status = find(".toolbar [role=status]", this.view);
		this.problem = find(".problem", this.view);
		this.mark = find(".state", this.view);
		find(".cancel", this.view).onclick = () => {
			this.cancel().catch((error) => this.fail(error));
			find("button.primary", this.view).focus();
		};
		find(".save", this.view).onclick = () => this.save();
	}

	/** The route of the page that an address without a result shows, or "" for the welcome. */
	publishedRoute() {
		return "";
	}

	/** Reports whether a page can show all that the address chooses. @param {string} _page */
	fits(_page) {
		return true;
	}

	/** Says why a result is not that of the view's form, or returns "". @param {Job} _result */
	whyOld(_result) {
		return "";
	}

	/** The page as a file. */
	saved() {
		const why = this.mark.hidden ? "" : this.mark.firstChild?.textContent;
		const mark = element("div", { class: this.mark.className }, why ?? "");
		return why
			? this.document.replace("<main>", () => `<main>${mark.outerHTML}`)
			: this.document;
	}

	save() {
		const file = new Blob([this.saved()], { type: "text/html" });
		const href = URL.createObjectURL(file);
		element("a", { download: `relay-${this.name}.html`, href }).click();
		setTimeout(() => URL.revokeObjectURL(href), 60_000);
	}

	isWorking() {
		return this.starting || this.named.job?.state === "running";
	}

	async cancel() {
		if (this.named.job?.state === "running") await cancelJob(this.named.job.id);
	}

	/** Says that what is shown is not what was last asked for, or with "" that it is. @param {string} why */
	markOld(why) {
		const { job } = this.named;
		if (this.mark.firstChild?.textContent !== why) {
			const href = addressOf(this.name, { result: job?.id });
			this.mark.replaceChildren(why);
			if (job?.document)
				this.mark.append(" ", element("a", { href }, "Show the new one"));
		}
		this.mark.hidden = !this.document || !why;
		this.result.classList.toggle("old", !this.mark.hidden);
	}

	/** @param {unknown} error */
	fail(error) {
		const message = messageOf(error);
		const isNews = this.problem.hidden || this.problem.textContent !== message;
		this.problem.hidden = !message;
		if (!isNews) return;
		this.problem.textContent = message;
		if (message) this.problem.scrollIntoView({ block: "center" });
	}

	/** Shows the very document that Save writes, or with "" the welcome. @param {string} text */
	show(text) {
		if (text === this.document) return;
		this.document = text;
		const main = text && mainOf(text);
		if (main) main.querySelector("noscript")?.remove();
		keepingFocus(() =>
			this.result.replaceChildren(...(main ? main.childNodes : this.welcome)),
		);
		find(".save", this.view).hidden = !text;
	}

	/**
	 * Finds a job. One that has ended no longer changes, so the server need not be asked again.
	 * @param {string | null} id
	 * @returns {Promise<Job | undefined>}
	 */
	async jobNamed(id) {
		if (!id) return undefined;
		const known = [this.named.result, this.named.job, history.state?.result];
		return (
			known.find((job) => job?.id === id && job.state !== "running") ??
			askForJob(id, this.name)
		);
	}

	async publishedPage() {
		const route = this.publishedRoute();
		if (route === this.published.route) return this.published.text;
		const text = route && (await (await ask(route)).text());
		this.published = { route, text };
		return text;
	}

	/** Stops following the address. A job goes on without it. */
	leave() {
		this.following.abort();
	}

	/**
	 * Shows what the address names, until its job has ended. It returns false if the address has changed by then.
	 * @param {string[]} problems those of the address
	 */
	async follow(problems) {
		this.leave();
		this.following = new AbortController();
		const { signal } = this.following;
		this.refusal = "";
		this.address = location.hash || this.address;
		const { query } = readAddress();
		try {
			for (let wait = 40; ; wait = Math.min(2 * wait, 400)) {
				const [result, job] = await Promise.all(
					["result", "job"].map((name) => this.jobNamed(query.get(name))),
				);
				signal.throwIfAborted();
				if (this.isWorking() !== (job?.state === "running")) listJobs();
				this.named = { result, job };
				if (this.handOver()) return false;
				const text = await this.pageNamed();
				signal.throwIfAborted();
				this.show(text);
				this.describe(problems);
				if (job?.state !== "running") return true;
				await new Promise((go) => setTimeout(go, wait));
				signal.throwIfAborted();
			}
		} catch (error) {
			if (signal.aborted) return false;
			this.named = {};
			this.show("");
			this.describe(problems.length ? problems : [messageOf(error)]);
			return false;
		}
	}

	/** Makes a job that has ended the address's result, and the reverse. It reports whether it did. */
	handOver() {
		const { result, job } = this.named;
		let values;
		if (job?.document && this.fits(job.document))
			values = { job: "", result: job.id };
		else if (result?.state === "running")
			values = { job: result.id, result: "" };
		if (values)
			goTo(withValues(values), { replace: true, state: history.state });
		return !!values;
	}

	/** Nothing else stands in for a result that is gone. */
	async pageNamed() {
		const { result, job } = this.named;
		if (job?.html) return pageOfSteps(job.html);
		if (job?.state === "expired") return "";
		return result ? (result.document ?? "") : this.publishedPage();
	}

	/** Says what state the view is in. @param {string[]} problems */
	describe(problems) {
		const { result, job } = this.named;
		const latest = job ?? result;
		const isRunning = job?.state === "running";
		const status = latest ? (latest.progress ?? statusWords[latest.state]) : "";
		if (this.status.textContent !== status) this.status.textContent = status;
		find(".clock", this.view).textContent = isRunning
			? `${Math.round((Date.now() - Date.parse(job.began)) / 1000)} s`
			: "";
		find(".cancel", this.view).hidden = !isRunning;
		this.view.classList.toggle("working", isRunning);
		if (job?.html) this.markOld("");
		else if (job)
			this.markOld(`This is the earlier result. ${stillShown[job.state]}`);
		else this.markOld(result ? this.whyOld(result) : "");
		const error = job?.error ?? result?.error;
		const sentence = error && `${error[0].toUpperCase()}${error.slice(1)}`;
		this.fail([...problems, sentence, this.refusal].filter(Boolean).join("\n"));
	}

	/**
	 * Has the server begin a job, and goes to its address.
	 * @param {() => Promise<Response>} request
	 * @param {{replace?: boolean, state?: unknown, from?: string}} how from is the address, if not the view's latest
	 */
	async start(request, { from, ...how } = {}) {
		this.starting = true;
		this.status.textContent = "Starting…";
		try {
			const { id } = await (await request()).json();
			this.address = withValues({ job: id }, from ?? this.address);
			this.named.job = jobStandIn(id, "running", { link: from });
			if (!this.view.hidden) goTo(this.address, how);
		} catch (error) {
			this.status.textContent = "Failed";
			this.markOld(`This is the earlier result. ${stillShown.failed}`);
			this.refusal = messageOf(error);
			this.fail(error);
		} finally {
			this.starting = false;
			listJobs();
		}
	}
}

// Carries the server's replies to the screen, and says truly what state they are in.
import { element, find } from "../../show/page/scripts/dom.mjs";

/** @typedef {{html?: string, progress?: string, document?: string, id?: string, error?: string}} Line */

/** @param {unknown} error */
export const messageOf = (error) =>
	error instanceof TypeError
		? "relay does not answer. Is relay serve still running?"
		: String(error instanceof Error ? error.message : error);

/** @param {string} address @param {RequestInit} [options] */
export async function ask(address, options) {
	const response = await fetch(address, options);
	if (!response.ok) throw new Error((await response.json()).error);
	return response;
}

/** @param {Response} response @returns {AsyncGenerator<Line>} */
async function* linesOf(response) {
	const reader = response.body
		?.pipeThrough(new TextDecoderStream())
		.getReader();
	let unfinished = "";
	for (
		let piece = await reader?.read();
		piece?.value;
		piece = await reader?.read()
	) {
		const lines = piece.value.split("\n");
		lines[0] = unfinished + lines[0];
		unfinished = lines.pop() ?? "";
		for (const line of lines) yield JSON.parse(line);
	}
}

export const underWay = "This is the earlier result. A new run is under way.";

/** A Stage shows one view's work: its steps or progress, and then its document. */
export class Stage {
	/** @type {AbortController | undefined} */
	work = undefined;
	/** The page that is shown, as Save writes it, or "". */
	document = "";
	/** Why that page is less than a whole run, or "". */
	incomplete = "";

	/** @param {string} name */
	constructor(name) {
		this.view = find(`#${name}`);
		this.result = find(".result", this.view);
		this.welcome = [...this.result.childNodes];
		this.status = find(".toolbar [role=status]", this.view);
		this.problem = find(".problem", this.view);
		this.mark = find(".state", this.view);
		find(".cancel", this.view).onclick = () => {
			this.work?.abort();
			find("button.primary", this.view).focus();
		};
		find(".save", this.view).onclick = () => {
			const marked = this.mark.hidden ? "" : this.mark.outerHTML;
			const text = this.document.replace("<main>", () => `<main>${marked}`);
			const href = URL.createObjectURL(new Blob([text], { type: "text/html" }));
			element("a", { download: `relay-${name}.html`, href }).click();
			setTimeout(() => URL.revokeObjectURL(href), 60_000);
		};
	}

	/**
	 * Says that what is shown is not the result of what was last asked for, or with "" that it is.
	 * @param {string} why
	 */
	markOld(why) {
		this.mark.textContent = [this.incomplete, why].filter(Boolean).join(" ");
		this.mark.hidden = !this.document || !this.mark.textContent;
		this.result.classList.toggle("old", !this.mark.hidden);
	}

	/** @param {unknown} error */
	fail(error) {
		this.problem.textContent = messageOf(error);
		this.problem.hidden = false;
		this.problem.scrollIntoView({ block: "center" });
	}

	/**
	 * Shows the very document that Save writes, or with "" the welcome.
	 * @param {string} text
	 * @param {string} [incomplete]
	 */
	show(text, incomplete = "") {
		if (text !== this.document) {
			// This is HTML that relay rendered and escaped.
			const main =
				text &&
				find("main", new DOMParser().parseFromString(text, "text/html"));
			if (main) main.querySelector("noscript")?.remove();
			this.result.replaceChildren(...(main ? main.childNodes : this.welcome));
		}
		this.document = text;
		this.incomplete = incomplete;
		find(".save", this.view).hidden = !text;
		this.markOld("");
	}

	/** @param {AbortController | undefined} work */
	setWork(work) {
		this.work = work;
		find(".cancel", this.view).hidden = !work;
		this.view.classList.toggle("working", !!work);
		find(".clock", this.view).textContent = "";
	}

	/** Ends any work, and leaves no trace of it. */
	drop() {
		this.work?.abort();
		this.setWork(undefined);
		this.status.textContent = "";
		this.problem.hidden = true;
	}

	/**
	 * Starts new work in place of any under way. It returns the last line, an empty one after a failure,
	 * and nothing if it was dropped.
	 * @param {string} address @param {() => RequestInit} options @returns {Promise<Line | undefined>}
	 */
	async start(address, options) {
		this.drop();
		const work = new AbortController();
		this.setWork(work);
		this.status.textContent = "Starting…";
		this.markOld(underWay);
		const began = Date.now();
		const clock = setInterval(() => {
			if (this.work === work)
				find(".clock", this.view).textContent =
					`${Math.round((Date.now() - began) / 1000)} s`;
		}, 1000);
		let stepped = false;
		try {
			for await (const line of linesOf(
				await ask(address, { ...options(), signal: work.signal }),
			)) {
				if (this.work !== work) return undefined;
				if (line.error) throw new Error(line.error);
				if (line.document) {
					this.status.textContent = "Done";
					return line;
				}
				this.status.textContent = line.progress ?? "Running…";
				if (line.html) {
					stepped = true;
					this.show(
						`<!doctype html><html lang="en">${document.head.outerHTML}` +
							`<body><main>${line.html}</main></body></html>`,
					);
					this.incomplete = "This run had not ended.";
				}
			}
			throw new Error("relay stopped before the end.");
		} catch (error) {
			if (this.work !== work) return undefined;
			const cancelled = work.signal.aborted;
			this.status.textContent = cancelled ? "Cancelled" : "Failed";
			if (stepped)
				this.show(
					this.document,
					`This run was ${cancelled ? "cancelled" : "cut off"}. ` +
						"These are its steps so far, and it has no verdict.",
				);
			else
				this.markOld(
					`This is the earlier result. The new run ${cancelled ? "was cancelled" : "failed"}.`,
				);
			if (!cancelled) this.fail(error);
			return {};
		} finally {
			clearInterval(clock);
			if (this.work === work) this.setWork(undefined);
		}
	}
}

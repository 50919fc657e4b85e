// The Run view. Its address holds its form, and names its job.
/** @import {Job} from "./server.mjs" */
import {
	field,
	find,
	goTo,
	isPlainClick,
	readAddress,
	remember,
	withValues,
} from "../../show/page/scripts/dom.mjs";
import { provider, readConnection } from "./form.mjs";
import { fillForm, linkOfForm } from "./link.mjs";
import { ask } from "./server.mjs";
import { objectOf, settingsJSON } from "./settings.mjs";
import { Stage } from "./stage.mjs";

/** The part of an address that fills the form. @param {string} [address] */
const formIn = (address) => withValues({ job: "", result: "" }, address);

class RunStage extends Stage {
	/** @override @param {Job} result */
	whyOld({ link }) {
		return withValues({ only: "" }, link) === linkOfForm()
			? ""
			: "This is an earlier result. The form has changed since.";
	}

	/** @override */
	saved() {
		const unended =
			'<div class="notice loud state">This run had not ended.</div>';
		return this.named.job?.html
			? this.document.replace("<main>", `<main>${unended}`)
			: super.saved();
	}

	/** The address that was run for what is shown, or is being run. */
	ran() {
		return (this.named.job ?? this.named.result)?.link;
	}
}

export const runStage = new RunStage("run");
const runForm = find("#run form");

/** @param {string} link */
function requestOfForm(link) {
	const task = field("task").value;
	const values = Object.entries({
		task,
		prompt: task ? "" : field("prompt").value,
		url: find("#url-field").hidden ? "" : field("url").value.trim(),
		paths: [field("path-a").value, field("path-b").value],
		stream: field("stream").checked,
		isolated: field("isolated").checked,
		link,
		...readConnection(),
	}).map(([name, value]) => [name, JSON.stringify(value)]);
	return objectOf({ ...Object.fromEntries(values), settings: settingsJSON() });
}

/**
 * @param {string} [alone] "a" or "b", to run only that path
 * @param {boolean} [again] whether it stands in for a result that has expired
 */
function run(alone, again = false) {
	const link = linkOfForm(alone);
	if (runStage.starting || (runStage.isWorking() && link === runStage.ran()))
		return; // a double click
	// On a narrow screen the run is below the form, and on a wide one the last may have been scrolled.
	const top = find("#run .stage").getBoundingClientRect().top;
	if (top < 0 || top > innerHeight / 2) find("#run .stage").scrollIntoView();
	const route = `/run/${alone ? field(`path-${alone}`).value : "both"}?detach`;
	const request = async () => {
		const body = requestOfForm(link);
		await runStage.cancel();
		return ask(route, { method: "POST", body });
	};
	const replace = formIn() !== runStage.ran();
	runStage.start(request, {
		from: link,
		replace,
		state: { seen: true, again },
	});
}

/** A result stays in its entry of the history, and so outlasts the server's copy. */
function keepResult() {
	const { result } = runStage.named;
	if (!result?.document || result.id === history.state?.result?.id) return;
	try {
		remember({ result });
	} catch {} // a browser keeps only so much
}

/** Shows what the address holds. A link that is new to this tab runs, but only on the stub. */
export async function followRun() {
	const { name, query } = readAddress();
	const { seen, again } = history.state ?? {};
	// The form may hold more than its address does, such as a password.
	const only = ["a", "b"].find((side) => side === query.get("only"));
	const isShown = formIn() === linkOfForm(only);
	const problems = isShown ? [] : fillForm(query);
	if (name && name !== "run")
		problems.push(`There is no view “${name}”, only run, matrix and cost.`);
	const note = "That result has expired, so this is a new run of its form.";
	if (!(await runStage.follow(again ? [note] : problems))) return;
	keepResult();
	const latest = runStage.named.job ?? runStage.named.result;
	if (seen || problems.length || !query.has("task")) return;
	if (latest && latest.state !== "expired") return;
	if (provider.name !== "stub" || query.has("url"))
		runStage.status.textContent =
			"This link would reach beyond the stub, so it has not run. Check the form, then press Run both.";
	else {
		const sides = ["a", "b"].filter((side) => query.has(side));
		run(only ?? (sides.length === 1 ? sides[0] : undefined), !!latest);
	}
}

runForm.onsubmit = (event) => {
	event.preventDefault();
	run(event.submitter?.getAttribute("value") ?? undefined);
};
runForm.addEventListener("input", () => {
	const link = linkOfForm();
	if (link === formIn() || runStage.view.hidden) return;
	const { query } = readAddress();
	const named = { result: query.get("result"), job: query.get("job") };
	// The first change after a run opens a new entry, so that Back returns to that run.
	goTo(withValues(named, link), {
		replace: formIn() !== runStage.ran(),
		state: { ...history.state, seen: true, again: false },
	});
});
field("prompt").onkeydown = (event) => {
	if (event.key === "Enter" && (event.ctrlKey || event.metaKey))
		find("#run-both").click();
};
runStage.result.addEventListener("click", (event) => {
	const target = /** @type {HTMLElement} */ (event.target);
	const address = target.closest("a")?.getAttribute("href") ?? "";
	if (address.startsWith("#source-")) {
		event.preventDefault(); // it points inside this result
		const sources = document.getElementById(address.slice(1));
		sources?.scrollIntoView();
		sources?.querySelector("summary")?.focus({ preventScroll: true });
	} else if (address.startsWith("#run") && isPlainClick(event)) {
		event.preventDefault();
		if (address !== location.hash) goTo(address);
		find("#run-both").focus({ preventScroll: true });
	}
});

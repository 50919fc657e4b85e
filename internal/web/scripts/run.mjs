// The Run view. Its form is in the address, and its result in the same entry of the browser's history.
import {
	field,
	find,
	goTo,
	isPlainClick,
	readAddress,
} from "../../show/page/scripts/dom.mjs";
import { provider, readConnection, readSettings } from "./form.mjs";
import { fillForm, linkOfForm } from "./link.mjs";
import { Stage } from "./stage.mjs";

/**
 * @typedef {{document: string, incomplete: string, of: string, running: boolean}} Kept the page that an entry shows,
 * and the address that was run for it
 */

const runStage = new Stage("run");
const runForm = find("#run form");
/** The address that was run for what is shown, or is being run. */
let ran = "";

/** The view's address, and what it shows. The navigation returns to them. */
export const runEntry = {
	address: "#run",
	/** @type {Kept | null} */ state: null,
};

/** @param {string} address @param {boolean} isNew whether Back should return to the entry before */
function writeEntry(address, isNew, running = !!runStage.work) {
	runEntry.address = address;
	runEntry.state = {
		document: runStage.document,
		incomplete: runStage.incomplete,
		of: ran,
		running,
	};
	if (!["run", ""].includes(readAddress().name)) return; // the user has gone to another view
	const write = isNew ? "pushState" : "replaceState";
	try {
		history[write](runEntry.state, "", address);
	} catch {
		history[write]({ ...runEntry.state, document: "" }, "", address); // a browser keeps only so much
	}
}

function markIfChanged() {
	const same = ran.replace(/&only=[ab]/, "") === linkOfForm();
	runStage.markOld(
		same ? "" : "This is an earlier result. The form has changed since.",
	);
}

/** @param {string} [alone] "a" or "b", to run only that path */
async function run(alone) {
	const address = linkOfForm(alone);
	if (runStage.work && address === ran) return; // a double click
	writeEntry(address, location.hash === ran && address !== ran, true);
	const [before, shown] = [ran, runStage.document];
	ran = address;
	const task = field("task").value;
	// On a narrow screen the run is below the form, and on a wide one the last may have been scrolled.
	const top = find("#run .stage").getBoundingClientRect().top;
	if (top < 0 || top > innerHeight / 2) find("#run .stage").scrollIntoView();
	const last = await runStage.start(
		`/run/${alone ? field(`path-${alone}`).value : "both"}?steps&html`,
		() => ({
			method: "POST",
			body: JSON.stringify({
				task,
				prompt: task ? "" : field("prompt").value,
				url: find("#url-field").hidden ? "" : field("url").value.trim(),
				paths: [field("path-a").value, field("path-b").value],
				stream: field("stream").checked,
				isolated: field("isolated").checked,
				settings: readSettings(),
				...readConnection(),
			}),
		}),
	);
	if (!last) return;
	if (last.document) {
		runStage.show(last.document);
		markIfChanged();
	} else if (runStage.document === shown) ran = before;
	writeEntry(runEntry.address, false);
}

/**
 * Shows what the address and its entry of the history hold. A link that is new to this tab runs, but only on the stub.
 */
export function followRun() {
	const returned = location.hash === runEntry.address;
	if (runStage.work && returned) return;
	/** A run may have ended while another view was shown. @type {Kept | null} */
	const kept =
		returned && history.state?.running ? runEntry.state : history.state;
	const { query } = readAddress();
	// The form may hold more than its address does, such as the query of a URL.
	const unknown =
		location.hash === linkOfForm(query.get("only") ?? undefined)
			? []
			: fillForm(query);
	Object.assign(runEntry, { address: location.hash || "#run", state: kept });
	runStage.drop();
	ran = kept?.of ?? "";
	runStage.show(kept?.document ?? "", kept?.incomplete);
	markIfChanged();
	if (unknown.length)
		runStage.fail(
			`This link names what relay does not have: ${unknown.join(", ")}.`,
		);
	else if (kept ? !kept.running : !query.has("task")) return;
	else if (kept && provider.name !== "stub")
		runStage.fail("The run was cut off when the page was left.");
	else if (provider.name !== "stub" || query.has("url"))
		runStage.status.textContent =
			"This link would reach beyond the stub, so it has not run. Check the form, then press Run both.";
	else
		run(
			["a", "b"].find(
				(side) =>
					side === query.get("only") ||
					(query.has(side) && query.has("a") !== query.has("b")),
			),
		);
}

runForm.onsubmit = (event) => {
	event.preventDefault();
	run(event.submitter?.getAttribute("value") ?? undefined);
};
runForm.addEventListener("input", () => {
	const address = linkOfForm();
	if (!runStage.work) markIfChanged();
	// The first change after a run opens a new entry, so that Back returns to that run.
	if (address !== location.hash) writeEntry(address, location.hash === ran);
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
		document.getElementById(address.slice(1))?.scrollIntoView();
	} else if (target.closest(".own-link")) {
		event.preventDefault();
	} else if (address.startsWith("#run") && isPlainClick(event)) {
		event.preventDefault();
		goTo(address);
		find("#run-both").focus({ preventScroll: true });
	}
});

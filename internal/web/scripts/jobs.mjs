// The list of the server's jobs, by which one is found that has lost its tab.
/** @import {Job} from "./server.mjs" */
import {
	element,
	find,
	keepingFocus,
	withValues,
} from "../../show/page/scripts/dom.mjs";
import { ask } from "./server.mjs";

const jobMenu = /** @type {HTMLDetailsElement} */ (find("#jobs"));
let listedJobs = "";
/** @type {ReturnType<typeof setTimeout> | undefined} */
let nextListing;

/** @param {Job} job */
const jobItem = ({ id, link, title, state, began }) =>
	element(
		"li",
		{},
		element(
			"a",
			{ id: `job-${id}`, href: withValues({ job: id }, link) },
			title,
		),
		element(
			"span",
			{ class: "muted small" },
			`${state}, begun at ${new Date(began).toLocaleTimeString()}`,
		),
	);

/** Brings the list up to date, and keeps it so while a job runs. */
export async function listJobs() {
	/** @type {{jobs: Job[]}} */
	const { jobs } = await ask("/jobs")
		.then((response) => response.json())
		.catch(() => ({ jobs: [] })); // the view says that relay does not answer
	const running = jobs.filter(({ state }) => state === "running").length;
	clearTimeout(nextListing);
	if (running) nextListing = setTimeout(listJobs, 1000);
	const listed = String(jobs.map(({ id, state }) => id + state));
	if (listed === listedJobs) return;
	listedJobs = listed;
	jobMenu.hidden = !jobs.length;
	find("summary", jobMenu).textContent =
		`Jobs${running ? `: ${running} running` : ""}`;
	keepingFocus(() => find("ul", jobMenu).replaceChildren(...jobs.map(jobItem)));
}

addEventListener("focus", listJobs); // another tab may have begun one
addEventListener("click", ({ target }) => {
	if (target !== find("summary", jobMenu)) jobMenu.open = false;
});
addEventListener("keydown", ({ key }) => {
	if (key === "Escape") jobMenu.open = false;
});

// Asks relay serve.

/**
 * A job is a run, a matrix or a bench, as jobs.go describes it. One that the server has forgotten is "expired".
 * @typedef {{id: string, title: string, link: string, began: string,
 *   state: "running" | "done" | "cancelled" | "failed" | "expired",
 *   progress?: string, html?: string, document?: string, error?: string}} Job
 */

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

/**
 * A job of which the server has not told.
 * @param {string} id
 * @param {Job["state"]} state
 * @param {{link?: string, error?: string}} known
 * @returns {Job}
 */
export const jobStandIn = (id, state, { link = "", error }) => ({
	id,
	state,
	link,
	error,
	title: "",
	began: "",
});

/** @param {string} id @param {string} view @returns {Promise<Job>} */
export async function askForJob(id, view) {
	const response = await fetch(`/job?id=${encodeURIComponent(id)}`);
	const { job, error } = await response.json();
	if (response.status === 404) return jobStandIn(id, "expired", { error });
	if (job?.view === view) return job;
	throw new Error(error ?? `That result belongs to the view ${job.view}.`);
}

/** @param {string} id */
export const cancelJob = (id) =>
	ask(`/cancel?id=${encodeURIComponent(id)}`, { method: "POST" });

/** @type {Promise<{paths: {name: string, apis: string[] | null}[]}> | undefined} */
let described;

/**
 * Returns a test of whether a path speaks an API. Of one that is not built, that is unknown.
 * Asking may start a path's process, so it is done once, and only when needed.
 * @returns {Promise<(path: string, api: string) => boolean | undefined>}
 */
export async function askWhoSpeaks() {
	described ??= ask("/paths").then((response) => response.json());
	const paths = (await described.catch(() => {}))?.paths ?? [];
	return (path, api) => {
		const apis = paths.find(({ name }) => name === path)?.apis;
		return apis?.length ? apis.includes(api) : undefined;
	};
}

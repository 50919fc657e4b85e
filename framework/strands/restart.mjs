import { SessionManager } from "@strands-agents/sdk";

/**
 * Returns a session in the job's folder, if it has one. The agent restores and saves it unasked.
 * @param {import("../plumbing/js/job.js").Job} job
 */
export async function sessionOf({ state_dir }) {
	if (!state_dir) return;
	const { LocalFileStorage } = await import("@strands-agents/sdk/storage");
	return new SessionManager({ storage: new LocalFileStorage(state_dir) });
}

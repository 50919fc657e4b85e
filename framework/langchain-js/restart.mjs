/**
 * Has the agent keep its checkpoints in the job's folder, if it has one.
 * @param {import("./agent.mjs").Params} params
 * @param {import("../plumbing/js/job.js").Job} job
 */
export async function persist(params, { state_dir }) {
	if (!state_dir) return;
	const { SqliteSaver } = await import(
		"@langchain/langgraph-checkpoint-sqlite"
	);
	params.checkpointer = SqliteSaver.fromConnString(`${state_dir}/state.db`);
}

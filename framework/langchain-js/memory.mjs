import { MemorySaver } from "@langchain/langgraph";

/** @param {import("../plumbing/js/job.js").Job} job */
export const memory = (job) =>
	job.remember ? { checkpointer: new MemorySaver() } : {};

/** @param {import("../plumbing/js/job.js").Job} job */
export const thread = (job) =>
	job.remember ? { configurable: { thread_id: "1" } } : {};

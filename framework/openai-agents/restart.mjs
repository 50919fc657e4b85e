// The SDK has no session on disk, so the items of its MemorySession are stored beside the state of a paused run.

/** @import { Job } from "../plumbing/js/job.js" */
/** @import { Conversation } from "./agent.mjs" */
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { MemorySession, RunState } from "@openai/agents";
import { named } from "./team.mjs"; // team

/** @param {Job} job */
const fileOf = (job) => `${job.state_dir}/conversation.json`;

/**
 * Puts back what an earlier process saved, if any.
 * @param {Job} job
 * @param {Conversation} conversation
 */
export async function load(job, conversation) {
	if (!job.state_dir || !existsSync(fileOf(job))) return;
	const saved = JSON.parse(readFileSync(fileOf(job), "utf8"));
	conversation.session = new MemorySession(saved.session);
	conversation.agent = named(saved.agent, conversation.agent); // team
	if (saved.paused)
		conversation.paused = await RunState.fromString(
			conversation.agent,
			saved.paused,
		);
}

/**
 * @param {Job} job
 * @param {Conversation} conversation
 */
export async function save(job, { agent, session, paused }) {
	if (!job.state_dir) return;
	const saved = {
		agent: agent.name, // team
		session: {
			sessionId: await session?.getSessionId(),
			initialItems: await session?.getItems(),
		},
		paused: paused?.toString(),
	};
	writeFileSync(fileOf(job), JSON.stringify(saved));
}

import { MemorySession } from "@openai/agents";

/** @param {import("../plumbing/js/job.js").Job} job */
export const newSession = (job) =>
	job.remember ? new MemorySession() : undefined;

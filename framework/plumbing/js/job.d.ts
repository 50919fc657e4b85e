// What a JavaScript path is handed and gives back. It mirrors package spec.

/** An API's name in relay, such as "chat". A path's file for it has that name. */
export type API = string;

/** Everything that an agent needs, but for the prompt. Its functions lead to the run in progress. */
export interface Job {
	api: API;
	/** Ends in /v1. Requests go to the API's route under it, such as "/chat/completions". */
	base_url: string;
	api_key: string;
	model: string;
	stream: boolean;
	/** Leaves the framework's default retries on. Without it, no request may be sent again. */
	retries?: boolean;
	/** Makes all prompts to one Ask one conversation, also after a prompt has failed. */
	remember?: boolean;
	/** Names the tools that may run only once a person has approved the call, whichever agent has them. */
	gated: string[];
	/** Returns one for each call that waited, while an Ask with an empty prompt goes on from a pause. */
	decisions(): Decision[];
	/** A folder for all that must outlast the process. It is empty in a new conversation, and its name may change. */
	state_dir?: string;
	/** Those that the first agent may hand over to, or call as tools. */
	agents: SubAgent[];
	/** Names a change that the findings offer for this path, to be tried. */
	remedy?: string;
	settings: Settings;
	tools: Tool[];
	/** Takes the agent's own account of each step. */
	trace(step: Step): void;
	/** Gives the caller a piece of streamed text. */
	show(text: string): void;
	/** Tells the caller to drop the text of the reply that has just failed, since it is asked for again. */
	discard(): void;
	/** Takes the framework's own figures, which are kept if the run then fails. */
	report(figures: Figures): void;
}

/** Held equal: every path gets the same values, spelled in the fields of the job's API. */
export interface Settings {
	/** When empty, no system message is sent. */
	system: string;
	max_model_calls: number;
	/** When zero, it is not sent. */
	max_tokens: number;
	max_tokens_field:
		| "max_tokens"
		| "max_completion_tokens"
		| "max_output_tokens";
	temperature: number | null;
	/** Beyond 2^53 it is a JSON.rawJSON value, fit only to be sent on. */
	seed: number | null;
	stream_usage: boolean;
	/** Further top-level fields of every request. */
	extra: Record<string, Json>;
}

export interface Tool {
	name: string;
	description: string;
	// biome-ignore lint/suspicious/noExplicitAny: each framework has its own type for a JSON Schema.
	parameters: any;
	/** Runs the tool on JSON text. Its error is meant for the model. */
	call(argumentsText: string): Promise<string>;
}

export type Step =
	| { kind: "model"; text?: string; calls?: Call[] }
	| {
			kind: "tool";
			name: string;
			arguments: string;
			result?: string;
			error?: string;
	  };

export interface Call {
	id?: string;
	name: string;
	arguments: string;
}

/** A person's word on a call, which is as the agent listed it. */
export interface Decision extends Required<Call> {
	approved: boolean;
	/** Why it was refused, in words for the model. */
	reason?: string;
}

/** A second agent, with the job's model and settings. The first has neither its system prompt nor its tools. */
export interface SubAgent {
	name: string;
	/** Tells the first agent's model what it is for. */
	description: string;
	system: string;
	tools: Tool[];
	/** True if it takes the conversation over. Otherwise it is a tool. */
	handoff?: boolean;
}

/** Something that only some frameworks offer, as in spec.Feature. */
export type Feature =
	| "approval"
	| "restart"
	| "handoff"
	| "agent-tool"
	| "nested-approval"
	| "overlap"
	| "at-least-once"
	| "running-usage";

export interface Figures {
	/** The run's total so far. Without either count, it is reported as null. */
	usage?: { input?: number; output?: number };
	/** Further figures. Only keys that end in _ms may differ between equal runs. */
	native?: Record<string, unknown>;
}

export interface Result {
	answer?: string;
	/** Why the run ended, in the framework's own word. */
	stop?: unknown;
	/** A failure that the framework only records, in its result or an event. */
	unraised?: unknown;
	/** The calls for which the run has paused, as a person would be shown them. Each id comes back in a Decision. */
	waiting?: { id?: string; name: string; arguments: unknown }[];
}

/**
 * Does the one-time set-up, such as a model and its tools. That is timed apart, and the Ask
 * is kept while jobs differ in their prompts alone and no run fails. The client is the
 * path's module for the job's API, such as responses.mjs.
 */
export type Builder<Client = unknown> = (
	job: Job,
	client: Client,
) => Ask | Promise<Ask>;

/**
 * Answers one prompt at a time, with usage counted from zero. Each is a new conversation, unless the job says
 * remember. The signal aborts with a TimeoutError when the run's time is up, and with an AbortError on a cancel.
 * A Feature may ask more of it: to go on from a pause, or to answer two prompts at once.
 */
export type Ask = (prompt: string, signal: AbortSignal) => Promise<Result>;

/** Stands in place of a Builder for an agent that has no set-up. */
export type Agent<Client = unknown> = (
	job: Task,
	client: Client,
) => Promise<Result>;

export type Task = Job & { prompt: string; signal: AbortSignal };

/** What a path's agent.mjs exports. */
export type AgentModule<Client> =
	{ build: Builder<Client> } | { run: Agent<Client> };

type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

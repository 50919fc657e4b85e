// What a JavaScript path is handed and gives back. It mirrors package spec.

export type API = "chat" | "responses" | "messages";

/** Everything that an agent needs for one run. */
export interface Job {
	api: API;
	/** Ends in /v1. Requests go to the API's route under it, such as "/chat/completions". */
	base_url: string;
	api_key: string;
	model: string;
	prompt: string;
	stream: boolean;
	settings: Settings;
	tools: Tool[];
	/** Aborts with a TimeoutError when the run's time is up. */
	signal: AbortSignal;
	/** Takes the agent's own account of each step. */
	trace(step: Step): void;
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

export interface Figures {
	/** The run's total so far. Without either count, it is reported as null. */
	usage?: { input?: number; output?: number };
	/** Further figures. Only keys that end in _ms may differ between equal runs. */
	native?: Record<string, unknown>;
}

export interface Result {
	answer?: string;
	/** Why the run ended, in the framework's own word. */
	stop?: string;
}

/** The client is the path's module for the job's API, such as responses.mjs. */
export type Agent<Client = unknown> = (
	job: Job,
	client: Client,
) => Promise<Result>;

type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

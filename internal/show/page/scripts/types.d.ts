// The JSON that matrix.go and cells.go put into a page.

export interface Index {
	apis: string[];
	modes: boolean[];
	like: string;
	providers: string[];
	impacts: { harm: string; ordinary: boolean }[];
	harms: string[];
	scenarios: Scenario[];
	columns: Column[];
}

export interface Scenario {
	name: string;
	class: string;
	about: string;
	words: string;
	seen: Record<string, string>;
	anywhere: boolean;
}

export interface Column {
	path: string;
	api: string;
	default: boolean;
	language: string;
	tested: string;
	about: string;
	lines: string;
	counts: Record<string, number[]> | null;
	causes: Cause[];
	heirs: Record<string, string[]>;
	symbols: string;
	codes: Record<number, string>;
}

export interface Cause {
	title: string;
	scenarios: string[];
	harm: string;
	ordinary: boolean;
	where?: string;
	why?: string;
	remedy: string;
}

export interface Section {
	tone?: string;
	title: string;
	text?: string;
	code?: string;
}

export interface Reports {
	sections: Section[];
	cells: Record<number, { sections: number[]; again?: string }>[];
}

export interface Wires {
	pieces: string[];
	cells: Record<number, number[][]>[];
}

/** What an address asks for. */
export interface View {
	paths: string[];
	/** The name of an API, "default" for each path's own, or "all". */
	api: string;
	like: string;
	q: string;
	show: string;
	columns: Column[];
}

export interface Cell {
	column: Column;
	scenario: Scenario;
	stream: boolean;
	/** Where it stands in its column's symbols. */
	place: number;
	symbol: string;
	verdict: string;
	inherited: boolean;
}

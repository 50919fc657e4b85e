// The JSON that matrix.go, ranking.go and cells.go put into a page.

export interface Index {
	apis: string[];
	modes: boolean[];
	like: string;
	providers: string[];
	providerAPIs: Record<string, string>;
	verdicts: string[];
	symbols: string;
	scenarios: Scenario[];
	columns: Column[];
	causes: Record<string, Record<string, Cause[]>>;
}

export interface Scenario {
	name: string;
	class: string;
	about: string;
	words: string;
	seen: Record<string, string>;
	expectedOf: string[];
}

export interface Column {
	path: string;
	api: string;
	default: boolean;
	language: string;
	tested: string;
	about: string;
	lines: string;
	standings: Record<string, Standing> | null;
	symbols: string;
	codes: Record<number, string>;
}

export interface Standing {
	order: number;
	tier: string;
	tone: string;
	defects: string;
	flagged: number;
}

export interface Cause {
	title: string;
	impact: string;
	grave: boolean;
	where: string;
	text: string;
	showings: { api: string; places: number[] }[];
}

export interface Section {
	tone?: string;
	title: string;
	text?: string;
	code?: string;
	markdown: string;
}

export interface Reports {
	sections: Section[];
	cells: Record<
		number,
		{ heading: string; sections: number[]; again?: string }
	>[];
}

export interface Wires {
	pieces: string[];
	cells: Record<number, number[][]>[];
}

export interface Body {
	title: string;
	note: string;
	text: string;
}

/** A cell's requests and replies, what must be said of them, and whether playing the cell may bring them. */
export interface Wire {
	bodies: Body[];
	remark: string;
	playable: boolean;
}

/** What an address asks for. */
export interface View {
	paths: string[];
	/** What the user chose: the name of an API, "default" for each path's own, "all", or "" for nothing. */
	api: string;
	/** The same, or without a choice what goes with the provider. */
	shownAPI: string;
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
	flagged: boolean;
	recovered: boolean;
}

// Finds what a user types among texts.

/** @param {string} text */
const searchable = (text) =>
	text
		.toLowerCase()
		.replace(/[\s_-]+/g, " ")
		.replaceAll(".", "");

/** Cuts the ending off each word, so that "retry", "retries" and "retried" are one. @param {string} text */
const stemmed = (text) =>
	text.replace(/[a-z]{4,}/g, (word) =>
		word
			.replace(/(?<=..)ie[sd]$/, "y")
			.replace(/(?<=..[^su])s$/, "")
			.replace(/(?<=...)(ing|ed|ion|e)$/, "")
			.replace(/(?<=..)([a-z])\1$/, "$1"),
	);

/**
 * Says of each text whether it holds the words, in any of their forms.
 * Words that stand together somewhere are a phrase. Otherwise each may stand anywhere.
 * @param {string[]} texts
 * @param {string} words
 */
export function matches(texts, words) {
	const phrase = searchable(words).trim();
	if (!phrase) return texts.map(() => true);
	const forms = texts.map(searchable).map((text) => [text, stemmed(text)]);
	/** A word that is only begun is found as it stands. @param {string[]} form @param {string} term */
	const holds = ([text, stems], term) =>
		text.includes(term) || ` ${stems}`.includes(` ${stemmed(term)}`);
	const terms = forms.some((form) => holds(form, phrase))
		? [phrase]
		: phrase.split(" ");
	return forms.map((form) => terms.every((term) => holds(form, term)));
}

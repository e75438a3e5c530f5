// Enough of JSON with comments to colour a rule file and to see what it names. Oomph does the real reading.

// Comments and strings must begin and end just where Oomph's reader has them do, since guard.js relies on that.
const TOKEN = new RegExp([
	/(?<comment>\/\/[^\n\r]*|\/\*[^]*?(?:\*\/|$))/,
	/(?<text>"(?:[^"\\\n\r]|\\[^\n\r])*")/,
	/(?<broken>"[^\n\r]*)/,
	/(?<word>[\w.+-]+)/,
	/(?<space>\s+)/,
	/(?<mark>[^])/,
].map((it) => it.source).join('|'), 'g');

// Every piece of the text. A `key` or a `text` has its `value`; one that JSON does not allow is `broken`.
export function tokens(text) {
	const all = [];
	let line = 1;
	let last;
	for (const { 0: written, groups } of text.matchAll(TOKEN)) {
		const token = { kind: Object.keys(groups).find((it) => groups[it]), written, line };
		if (token.kind === 'text') {
			try {
				token.value = JSON.parse(written.replaceAll('\t', '\\t'));
			} catch {
				token.kind = 'broken';
			}
		}
		if (written === ':' && last?.kind === 'text') last.kind = 'key';
		if (token.kind !== 'space' && token.kind !== 'comment') last = token;
		line += written.split('\n').length - 1;
		all.push(token);
	}
	return all;
}

const DEEPEST = 64;

// Every key, string, number and word, with the `path` of keys that leads to it, and the `object` that it is in.
export function leaves(text) {
	const found = [];
	const open = [{}];
	for (const token of tokens(text)) {
		if (token.kind === 'mark') {
			if ('{['.includes(token.written)) open.push({});
			if ('}]'.includes(token.written) && open.length > 1) open.pop();
		} else if (token.kind !== 'space' && token.kind !== 'comment') {
			const object = open.at(-1);
			if (token.kind === 'key') object.key = token.value;
			const path = open.slice(-DEEPEST).map((it) => it.key).filter((it) => it !== undefined);
			found.push({ ...token, path, object });
		}
	}
	return found;
}

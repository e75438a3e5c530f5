// Errors and warnings, under the editor.
import { make } from './dom.js';

const MOST_SHOWN = 20;

// One of Oomph's messages, as it prints them: a heading, a place with an excerpt, and a fix.
export function readMessage({ text, is_error: isError }) {
	const [, line, column] = text.match(/^ *--> user:\/\/playground\/edited\.jsonc:(\d+):(\d+)$/m) ?? [];
	const heading = text.split('\n')[0].replace(/^\w+\[[\w-]+\]: /, '');
	const fix = text.match(/^ *= help: (.*)$/m)?.[1];
	return { isError, line: line && Number(line), column: column && Number(column), message: fix ? `${heading}: ${fix}` : heading };
}

export function showProblems(box, problems, goTo) {
	const buttons = problems.slice(0, MOST_SHOWN).map(({ isError, line, column, message }) => {
		const kind = isError ? 'error' : 'warning';
		const title = make('b', {}, line ? `Line ${line}` : isError ? 'Error' : 'Warning');
		return make('button', { className: kind, onclick: () => goTo(line ?? 1, column ?? 1) }, title, ' ', message);
	});
	const summary = problems.some((it) => it.isError) ? 'The last good rules play on.' : 'No errors. An edit plays at once.';
	// A screen reader would say it again at each key.
	const content = make('div', {}, ...buttons, make('p', {}, summary));
	if (!content.isEqualNode(box.firstChild)) box.replaceChildren(content);
}

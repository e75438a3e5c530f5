// What a rule text declares, for the controls around it.
import { leaves } from './jsonc.js';

export function outline(text) {
	const all = leaves(text);
	const texts = (key) => all.filter((it) => it.kind === 'text' && it.path.at(-1) === key);
	const names = (section) => all
		.filter(({ kind, path }) => kind === 'key' && path.length === 2 && path[0] === section)
		.map((it) => it.value);
	const numbers = (name, key) => all
		.filter(({ kind, path }) => kind === 'word' && path[0] === 'parameters' && path[1] === name && path[2] === key)
		.map((it) => Number(it.written));
	const rules = all.filter(({ kind, path }) => kind === 'key' && path.at(-1) === 'trigger');
	const signals = texts('trigger');
	return {
		ids: texts('id').map((it) => it.value).filter(Boolean),
		types: [...new Set(texts('type').map((it) => it.value))],
		transitions: names('transitions'),
		// A rule that follows a parameter has no signal.
		rules: rules.map(({ line, object }) => ({ line, signal: signals.find((it) => it.object === object)?.value })),
		parameters: names('parameters').slice(0, 12).map((name) => {
			const [min = 0, max = 1] = numbers(name, 'range');
			return { name, min, max, value: numbers(name, 'default')[0] ?? 0 };
		}),
	};
}

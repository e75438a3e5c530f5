// A rule text may be a stranger's. In a game, rules can call any method and run any script of the project, so
// here only a few harmless ones are let through. Nothing reaches the engine that this refuses.
import { leaves } from './jsonc.js';

export const LONGEST_TEXT = 40_000;

const METHODS = ['hide', 'show'];
const PROPERTY = /^(position|rotation|rotation_degrees|scale|skew|modulate|self_modulate)(:[xyzrgba])?$/;
// Whatever could lead out of the folder that the text is saved in.
const PATH = /^[/\\]|:[/\\]|\.\.[/\\]/;
const FILE = /^res:\/\/demos\/((\w+\/)*\w+\.(jsonc|svg|gdshader)|gallery\/(halo_[23]d\.tscn|shiver\.gd))$/;
// With these, the engine might read the text in another encoding, or end it early.
const CONTROL = /[\0-\x08\x0b-\x1f]/;

const ONLY_PROPERTIES = 'here only position, rotation, rotation_degrees, scale, skew, modulate and self_modulate can be set';

function objection({ kind, value, path, object }, setters) {
	if (kind === 'broken') return 'this text lacks its closing `"`, or has a stray backslash';
	if (kind === 'key') return path.at(-2) === 'values' && !PROPERTY.test(value) && ONLY_PROPERTIES;
	if (kind !== 'text') return false;
	const key = path.at(-1);
	if (key === 'method' && !METHODS.includes(value)) return 'here `call` can only call `hide` and `show`';
	if (key === 'name' && setters.has(object) && !PROPERTY.test(value)) return ONLY_PROPERTIES;
	const isPath = PATH.test(value) || key === 'script' || key === 'scene';
	return (isPath && !FILE.test(value) && 'here a path can only name rules, a picture or a shader under res://demos, or the gallery\'s halos and shiver.gd')
		|| (CONTROL.test(value) && 'this text has a control character');
}

// The reasons not to play a text, each with its line.
export function refusals(text) {
	const refusal = (line, message) => ({ line, message, isError: true });
	if (text.length > LONGEST_TEXT) return [refusal(undefined, `the text is longer than the playground's limit of ${LONGEST_TEXT} characters`)];
	const control = text.search(CONTROL);
	if (control >= 0) return [refusal(text.slice(0, control).split('\n').length, 'this line has a control character')];
	const all = leaves(text);
	const setters = new Set(all.filter((it) => it.value === 'property' && it.path.at(-1) === 'type').map((it) => it.object));
	return all.map((leaf) => refusal(leaf.line, objection(leaf, setters))).filter((it) => it.message);
}

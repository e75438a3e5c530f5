// What stands under the stage: the signals, the parameters, the notes and the effects' keys.
import { byId, make } from './dom.js';

export const isTouch = matchMedia('(pointer: coarse)').matches;

// Builds a panel again only if what it shows has changed, so that it keeps the focus and what is unfolded.
function fill(id, shown, build) {
	const mark = JSON.stringify(shown);
	if (byId(id).dataset.shown === mark) return;
	byId(id).dataset.shown = mark;
	byId(id).replaceChildren(...build());
}

export function showSignals(signals, chosen, onChoose) {
	fill('signals', signals, () => signals.map((it) => make('button', { onclick: () => onChoose(it) }, it)));
	for (const button of byId('signals').children) button.ariaPressed = String(button.textContent === chosen);
}

export function showParameters(entry, parameters, values, onSet) {
	fill('parameters', [entry.id, parameters], () => parameters.map(({ name, min, max, value }) => {
		const slider = make('input', { type: 'range', min, max, step: (max - min) / 50, value: values[name] ?? value });
		slider.oninput = () => onSet(name, slider.valueAsNumber);
		return make('label', {}, name, slider);
	}));
}

function describeKey([name, , byDefault, limits, good, meaning]) {
	const facts = [byDefault && `Default: ${byDefault}.`, good ? `Good: ${good}.` : limits && `From ${limits}.`];
	return [make('dt', {}, name), make('dd', {}, meaning, ' ', make('small', {}, facts.filter(Boolean).join(' ')))];
}

export function showKeys(types, kinds) {
	const known = types.filter((it) => Object.hasOwn(kinds, it));
	const describe = (type) => make(
		'details',
		{ open: known.length === 1 },
		make('summary', {}, 'Keys of ', make('code', {}, type)),
		make('dl', {}, ...kinds[type].keys.slice(1).flatMap(describeKey)),
		make('a', { href: `manual/reference.html#${type}` }, 'More in the reference'),
	);
	// Many are folded into one, since Tab passes them on its way to the editor.
	const folded = (all) => (all.length > 3 ? [make('details', {}, make('summary', {}, `Keys of these ${all.length} effects`), ...all)] : all);
	fill('keys', known, () => folded(known.map(describe)));
}

function hint(entry, playsItself) {
	if (entry.id === 'profile/ui') return 'Use the menu, or choose a signal.';
	if (!entry.demo) return isTouch ? 'Tap the stage to play it again.' : 'Click the stage, or press Ctrl+Enter, to play it again.';
	if (isTouch && !entry.touch) return 'Playing it yourself needs a keyboard.';
	if (playsItself) return 'Turn off "Plays itself" to take over.';
	return isTouch ? entry.touch : `${entry.keys} Tab leaves the stage.`;
}

export function showNotes(entry, playsItself) {
	document.title = `${entry.name} · Oomph playground`;
	byId('name').textContent = entry.name;
	byId('chosen').textContent = `${entry.group} › ${entry.name}`;
	byId('about').textContent = entry.about;
	byId('hint').textContent = hint(entry, playsItself);
	const applies = { demo: entry.demo, bench: !entry.demo, yard: !entry.demo && entry.id !== 'profile/ui' };
	for (const control of document.querySelectorAll('[data-for]')) control.hidden = !applies[control.dataset.for];
}

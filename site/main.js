// The playground: it joins the list, the editor, the switches and the address to the stage.
import { byId } from './dom.js';
import { Editor } from './editor.js';
import { refusals } from './guard.js';
import { readLink, writeLink } from './link.js';
import { List } from './list.js';
import { outline } from './outline.js';
import { showKeys, showNotes, showParameters, showSignals } from './panels.js';
import { readMessage, showProblems } from './problems.js';
import { showFailure, startStage, tellStage } from './stage.js';

// Long enough for the next key of a word, and too short to feel like waiting.
const TYPING_MS = 150;

const catalogue = await fetch('catalogue.json').then((it) => it.json()).catch((error) => {
	showFailure(error);
	throw error;
});
const list = new List(catalogue.entries);
let typing;
const editor = new Editor(byId('editor'), () => {
	clearTimeout(typing);
	typing = setTimeout(onEdit, TYPING_MS);
});
// Each entry keeps its edits until the page is closed.
const edits = new Map();

let entry;
// The last text that the guard let through, with its outline.
let passed;
let refused = [];
let logged = [];
let signals = [];
let signal;
let parameters = {};
let plays = 0;
// It counts the texts that the stage is given, so that an answer to an older one is dropped.
let edition = 0;

const isOn = (id) => byId(id).checked;
const say = (notice) => { byId('notice').textContent = notice; };
const chosenSignal = () => (signals.includes(signal) ? signal : signals[0]);

function wish() {
	const playsItself = Boolean(entry.demo) && isOn('autoplay');
	byId('canvas').inert = playsItself;
	showNotes(entry, playsItself);
	tellStage({
		edition,
		entry: entry.id,
		demo: entry.demo ?? '',
		original: entry.text,
		text: passed.text,
		// What the juice switch empties.
		ids: [...new Set([...catalogue.ids, ...passed.ids])],
		transitions: [...catalogue.transitions, ...passed.transitions],
		juice: isOn('juice'),
		autoplay: playsItself,
		is_3d: isOn('is3d'),
		style: byId('style').value,
		sound: isOn('sound'),
		calm: isOn('calm'),
		// The signal is played whenever `plays` changes.
		signal: signal ?? '',
		plays,
		parameters,
		music: 'intensity' in parameters,
	});
}

function currentLink() {
	return writeLink({
		entry: entry.id,
		signal,
		view: entry.demo || isOn('is3d') === Boolean(entry.is3d) ? '' : isOn('is3d') ? '3d' : '2d',
		style: byId('style').value,
		text: editor.text === entry.text ? undefined : editor.text,
	});
}

async function updateAddress() {
	const before = location.hash;
	const hash = await currentLink();
	if (hash && location.hash === before) history.replaceState(null, '', hash);
}

function showState() {
	const problems = refused.length ? refused : logged;
	const lines = (isError) => problems.filter((it) => it.isError === isError).map((it) => it.line);
	const hasChoice = !entry.demo && signals.length > 1;
	showProblems(byId('problems'), problems, (line, column) => editor.goTo(line, column));
	editor.mark('error', lines(true));
	editor.mark('warning', lines(false));
	editor.mark('playing', passed.rules.filter((it) => hasChoice && it.signal === chosenSignal()).map((it) => it.line));
	showSignals(hasChoice ? signals : [], chosenSignal(), (chosen) => {
		signal = chosen;
		editor.reveal(passed.rules.find((it) => it.signal === chosen)?.line);
		play();
		showState();
		updateAddress();
	});
	showParameters(entry, entry.demo ? [] : passed.parameters, parameters, (name, value) => {
		parameters[name] = value;
		wish();
	});
	showKeys(passed.types, catalogue.kinds);
	byId('reset').disabled = editor.text === entry.text;
}

function takeText() {
	clearTimeout(typing);
	edits.set(entry.id, editor.text);
	refused = refusals(editor.text);
	if (refused.length || editor.text === passed.text) return;
	passed = { text: editor.text, ...outline(editor.text) };
	parameters = Object.fromEntries(Object.entries(parameters).filter(([name]) => passed.parameters.some((it) => it.name === name)));
	edition += 1;
}

function onEdit() {
	takeText();
	// The rule that is being edited is the one to show.
	if (!entry.demo && !refused.length && signals.length > 1) signal = passed.rules.findLast((it) => it.line <= editor.caretLine)?.signal ?? signal;
	say('');
	wish();
	showState();
	updateAddress();
}

function play() {
	plays += 1;
	wish();
}

function onNews(news) {
	if (news.edition !== edition) return;
	const messages = news.messages.map(readMessage);
	logged = news.signals ? messages : [...logged, ...messages];
	signals = news.signals ?? signals;
	showState();
}

async function openAddress() {
	const { hash } = location;
	const link = await readLink(hash);
	if (hash !== location.hash) return;
	// One who asks for less motion gets nothing that moves unasked.
	const first = isOn('calm') ? 'effect/hit' : 'demo/arena';
	const found = catalogue.entries.find((it) => it.id === link.entry);
	const next = found ?? catalogue.entries.find((it) => it.id === first);
	if (entry) takeText();
	// The view stays as it was chosen, unless this entry or the last has one of its own.
	if (link.view || next.is3d || entry?.is3d) byId('is3d').checked = link.view ? link.view === '3d' : Boolean(next.is3d);
	if (next !== entry) {
		entry = next;
		passed = { text: entry.text, ...outline(entry.text) };
		[logged, signals, parameters] = [[], [], {}];
		edition += 1;
	}
	signal = link.signal;
	if ([...byId('style').options].some((it) => it.value === link.style)) byId('style').value = link.style;
	editor.text = link.text ?? edits.get(entry.id) ?? entry.text;
	takeText();
	list.choose(entry.id);
	say(link.trouble ?? (link.entry && !found ? 'That link names nothing here.' : link.text === undefined ? '' : 'These came in a link.'));
	play();
	showState();
	editor.reveal(passed.rules.find((it) => signal && it.signal === signal)?.line);
	if (hash && !link.trouble) updateAddress();
}

async function copyLink() {
	const hash = await currentLink();
	if (!hash) return say('These rules are too long for a link.');
	history.replaceState(null, '', hash);
	return navigator.clipboard.writeText(location.href).then(() => say('Link copied.'), () => say('Copy the link from the address bar.'));
}

for (const id of ['juice', 'autoplay', 'is3d', 'style', 'sound', 'calm']) {
	byId(id).addEventListener('change', () => {
		wish();
		updateAddress();
		if (id === 'autoplay' && !isOn(id)) byId('canvas').focus();
	});
}
byId('play').addEventListener('click', play);
byId('copy').addEventListener('click', copyLink);
byId('reset').addEventListener('click', () => {
	editor.text = entry.text;
	takeText();
	say('');
	play();
	showState();
	updateAddress();
	byId('copy').focus();
});
addEventListener('keydown', (event) => {
	if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
	event.preventDefault();
	takeText();
	play();
}, true);
addEventListener('hashchange', openAddress);

byId('calm').checked = matchMedia('(prefers-reduced-motion: reduce)').matches;
await openAddress();
startStage(onNews).catch(showFailure);

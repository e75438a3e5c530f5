// The list of entries, with its search. It is one stop for Tab, and the arrow keys move within it.
import { byId, make } from './dom.js';
import { outline } from './outline.js';

export class List {
	#links = new Map();

	constructor(entries) {
		const sections = new Map();
		for (const entry of entries) {
			if (!sections.has(entry.group)) sections.set(entry.group, make('section', {}, make('h2', {}, entry.group)));
			const link = make('a', { href: `#entry=${entry.id}`, onclick: () => this.#unfold(false) }, entry.name);
			const signals = entry.demo ? [] : outline(entry.text).rules.map((it) => it.signal);
			link.dataset.words = [entry.name, entry.group, entry.kind, ...signals].join(' ').toLowerCase();
			sections.get(entry.group).append(link);
			this.#links.set(entry.id, link);
		}
		byId('entries').append(...sections.values());
		byId('search').addEventListener('input', () => this.#filter());
		byId('catalogue').addEventListener('keydown', (event) => this.#onKey(event));
		byId('browse').addEventListener('click', () => this.#unfold(byId('browse').ariaExpanded !== 'true'));
	}

	choose(id) {
		for (const [other, link] of this.#links) link.ariaCurrent = other === id ? 'true' : null;
		this.#setTabStop();
		this.#reveal();
	}

	// By hand, since `scrollIntoView` would move the page and the start of the Tab order too.
	#reveal() {
		const box = byId('entries');
		const [link, frame] = [box.querySelector('[aria-current]'), box].map((it) => it.getBoundingClientRect());
		if (link.top < frame.top || link.bottom > frame.bottom) box.scrollTop += link.top - frame.top - frame.height / 2;
	}

	#shown() {
		return [...this.#links.values()].filter((it) => !it.hidden);
	}

	#setTabStop(stop = this.#shown().find((it) => it.ariaCurrent) ?? this.#shown()[0]) {
		for (const link of this.#links.values()) link.tabIndex = link === stop ? 0 : -1;
	}

	#filter() {
		const words = byId('search').value.toLowerCase().split(' ');
		for (const link of this.#links.values()) link.hidden = !words.every((it) => link.dataset.words.includes(it));
		for (const section of byId('entries').children) section.hidden = !section.querySelector('a:not([hidden])');
		byId('none').textContent = this.#shown().length ? '' : 'Nothing has that name.';
		this.#setTabStop();
	}

	#onKey(event) {
		const shown = this.#shown();
		const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
		if (step) {
			event.preventDefault();
			const next = shown[shown.indexOf(event.target) + step];
			this.#setTabStop(next);
			(next ?? (step < 0 ? byId('search') : event.target)).focus();
		} else if (event.key === 'Enter' && event.target === byId('search')) {
			(shown.find((it) => it.textContent === event.target.value.trim()) ?? shown[0])?.click();
		} else if (event.key === 'Escape') {
			this.#unfold(false);
		}
	}

	// On a narrow screen the list is behind a button.
	#unfold(isOpen) {
		byId('browse').ariaExpanded = String(isOpen);
		if (isOpen) this.#reveal();
		else byId('browse').focus();
	}
}

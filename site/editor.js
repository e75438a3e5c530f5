// A textarea with colours and line numbers. It stays a textarea for phones, screen readers and undo.
import { make } from './dom.js';
import { LONGEST_TEXT } from './guard.js';
import { tokens } from './jsonc.js';

export class Editor {
	#scroller;
	#field;
	#lines;

	constructor(scroller, onEdit) {
		this.#scroller = scroller;
		this.#field = scroller.querySelector('textarea');
		this.#lines = this.#field.previousElementSibling;
		this.#field.addEventListener('input', () => {
			this.#paint();
			onEdit();
		});
	}

	get text() {
		return this.#field.value;
	}

	set text(text) {
		this.#field.value = text;
		this.#paint();
		this.#scroller.scrollTop = 0;
	}

	get caretLine() {
		return this.text.slice(0, this.#field.selectionStart).split('\n').length;
	}

	// Gives these lines the class, and takes it from all others.
	mark(className, lines) {
		[...this.#lines.children].forEach((it, index) => it.classList.toggle(className, lines.includes(index + 1)));
		if (className === 'error') this.#field.ariaInvalid = String(lines.length > 0);
	}

	// Scrolls to a line, unless it can be seen.
	reveal(line) {
		const top = this.#lines.children[line - 1]?.offsetTop;
		const { scrollTop, clientHeight } = this.#scroller;
		if (top < scrollTop || top > scrollTop + clientHeight - 60) this.#scroller.scrollTop = top - 56;
	}

	goTo(line, column) {
		const at = this.text.split('\n', line - 1).reduce((sum, it) => sum + it.length + 1, column - 1);
		this.#field.setSelectionRange(at, at);
		this.#field.focus({ preventScroll: true });
		this.reveal(line);
	}

	#paint() {
		if (this.text.length > LONGEST_TEXT) {
			this.#lines.replaceChildren(make('div', {}, this.text));
			return;
		}
		const lines = [make('div')];
		for (const { kind, written } of tokens(this.text)) {
			written.split('\n').forEach((piece, index) => {
				if (index > 0) lines.push(make('div'));
				lines.at(-1).append(kind === 'space' || kind === 'mark' ? piece : make('span', { className: kind }, piece));
			});
		}
		this.#lines.replaceChildren(...lines);
	}
}

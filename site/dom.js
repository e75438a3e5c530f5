export const byId = (id) => document.getElementById(id);

// A string among the children becomes a text node, so nothing that a user wrote is ever read as HTML.
export function make(tag, properties = {}, ...children) {
	const element = Object.assign(document.createElement(tag), properties);
	element.append(...children);
	return element;
}

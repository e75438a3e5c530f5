// What a link carries. It is all after the `#`, so no server sees it.
import { LONGEST_TEXT } from './guard.js';

export const LONGEST_LINK = 16_000;
const TOO_LONG = 'That link is too long, so its rules were left out.';

async function pack(text) {
	const stream = new Blob([text]).stream().pipeThrough(new CompressionStream('deflate'));
	const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
	return btoa(Array.from(bytes, (it) => String.fromCharCode(it)).join('')).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

// It stops at the limit, since a short link can unpack to a huge text.
async function unpack(packed) {
	const bytes = Uint8Array.from(atob(packed.replaceAll('-', '+').replaceAll('_', '/')), (it) => it.charCodeAt(0));
	const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate')).pipeThrough(new TextDecoderStream()).getReader();
	let text = '';
	for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
		text += piece.value;
		if (text.length > LONGEST_TEXT) {
			reader.cancel();
			return undefined;
		}
	}
	return text.replace(/\r\n?/g, '\n');
}

// `text` is left out where it has not been edited. Gives nothing if `readLink` would refuse the result.
export async function writeLink({ entry, signal, view, style, text }) {
	const fields = Object.entries({ entry, signal, view, style, rules: text === undefined ? '' : await pack(text) });
	const hash = `#${new URLSearchParams(fields.filter(([, value]) => value))}`.replaceAll('%2F', '/');
	return hash.length > LONGEST_LINK || text?.length > LONGEST_TEXT ? undefined : hash;
}

// `trouble` says why a link's rules are missing.
export async function readLink(hash) {
	const { entry, signal, view, style, rules } = Object.fromEntries(new URLSearchParams(hash.slice(1, LONGEST_LINK)));
	const link = { entry, signal, view, style };
	if (hash.length > LONGEST_LINK) return { ...link, trouble: TOO_LONG };
	if (!rules) return link;
	try {
		const text = await unpack(rules);
		return text === undefined ? { ...link, trouble: TOO_LONG } : { ...link, text };
	} catch {
		return { ...link, trouble: 'That link is cut short or damaged, so its rules were left out.' };
	}
}

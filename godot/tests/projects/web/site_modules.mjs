// The playground's modules that need no page.
//
//   node site_modules.mjs CATALOGUE
import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import test from 'node:test';
import { deflateSync } from 'node:zlib';

import { refusals } from '../../../../site/guard.js';
import { readLink, writeLink } from '../../../../site/link.js';
import { outline } from '../../../../site/outline.js';

const { entries } = JSON.parse(readFileSync(process.argv[2]));

test('every entry passes the guard, and fits in a link that gives it back', async () => {
	for (const { id, text } of entries) {
		assert.deepEqual(refusals(text), [], id);
		const edited = `${text}// 痛い! 💥`;
		const link = await readLink(await writeLink({ entry: id, text: edited }));
		assert.deepEqual([link.entry, link.text], [id, edited]);
	}
});

test('what could run code or leave the demos is refused at its line', () => {
	const effects = [
		'{ "type": "call", "method": "set_script" }',
		'{ "method": "callv", "type": "call" }',
		'{ "type": "call", "method": "hide", "method": "rpc" }',
		'{ "type": "call", "\\u006dethod": "free" }',
		'{ "type": "call", "method" /* "hide" */ : /* } */ "free" }',
		'{ "_": "\\\\", "_url": "a//b /*", "type": "call", "method": "free" }',
		'{ "type": "call", "method": "@signal.status" }',
		'{ "name": "process_mode", "type": "property" }',
		'{ "type": "spawn", "scene": "res://demos/playground/playground.tscn" }',
		'{ "type": "spawn", "scene": "edited.jsonc" }',
		'{ "type": "spawn", "scene": "res://demos/gallery/halo_2d.tscn", "values": { "script:source_code": "" } }',
		'{ "effects": { "mine": { "script": "res://demos/playground/playground.gd" } } }',
		'{ "effects": { "mine": { "params": { "it": "res://demos/cards/cards.tscn" } } } }',
		'{ "type": "decal", "texture": "uid://abc" }',
		'{ "extends": ["ui", "/dev/stdin"] }',
		'{ "extends": "..\\\\..\\\\other.jsonc" }',
		'{ "extends": "res://demos/../other.jsonc" }',
		'// "\r{ "type": "call", "method": "free" }',
		'{ "type": "call", "method\\u0000": "free", "x": "\\u0000" }',
		'{ "type": "call", "note": "left open, "method": "free" }',
	];
	for (const effect of effects) assert.equal(refusals(`[\n/* a\nb */ ${effect}\n]`)[0]?.line, 3, effect);
	assert.equal(refusals(' '.repeat(50_000)).length, 1);
	assert.deepEqual(refusals('{ "type": "popup", "text": "1/2: \\"method\\": \\"free\\"" } // "method": "free"'), []);
});

test('a link that is too long, or damaged, is refused at once', async () => {
	const swollen = deflateSync(Buffer.alloc(10e6, ' ')).toString('base64url');
	const whole = await writeLink({ entry: 'a', text: entries[0].text });
	const cases = [
		[`#entry=a&rules=${'A'.repeat(2e6)}`, /too long/],
		[`#entry=a&rules=${swollen}`, /too long/],
		[whole.slice(0, -40), /damaged/],
		['#entry=a&rules=%%%', /damaged/],
	];
	for (const [hash, trouble] of cases) {
		const link = await readLink(hash);
		assert.deepEqual([link.entry, link.text], ['a', undefined]);
		assert.match(link.trouble, trouble);
	}
	assert.equal(await writeLink({ entry: 'a', text: randomBytes(15_000).toString('hex') }), undefined);
});

test('the outline has a profile\'s rules and parameters', () => {
	const { text } = entries.find((it) => it.id === 'profile/shooter');
	const { ids, rules, parameters } = outline(text);
	assert.equal(ids.length, rules.length);
	assert.match(text.split('\n')[rules.find((it) => it.signal === 'pickup').line - 1], /"trigger": "pickup"/);
	assert.deepEqual(parameters[0], { name: 'health', min: 0, max: 1, value: 1 });
});

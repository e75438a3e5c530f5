// Uses the built site with real key, mouse and touch events, and looks at the stage's pixels.
//
//   node site.mjs PLAYWRIGHT CHROMIUM SITE OUT
import assert from 'node:assert/strict';
import { after, afterEach, test } from 'node:test';

import { writeLink } from '../../../../site/link.js';
import { DESKTOP, PHONE, close, home, host, open, pixels, save, started, until } from './site_page.mjs';

const GREEN = ([r, g, b]) => g > 200 && r < 60 && b < 60;
const CYAN = ([r, g, b]) => g > 200 && b > 200 && r < 40;
const MAGENTA = ([r, g, b]) => r > 200 && b > 200 && g < 60;
const HERO = ([r, g, b]) => r < 90 && g > 160 && g < 200 && b > 230;
const FIRE = ([r, g, b]) => r > 220 && g > 110 && g < 200 && b < 90;
const held = (color) => `{ "id": "a", "trigger": "a",\n"effect": { "type": "tint", "amount": 1, "hold": true,\n"color": "${color}" } }`;
const dyed = (rules, signal) => `{ "extends": "${rules}", "rules": [
	{ "id": "a", "trigger": "${signal}", "effect": { "type": "tint", "color": "#ff00ff", "amount": 1, "hold": true } },
	{ "id": "b", "trigger": "fight_started", "effect": [] }] }`;

let page;
afterEach(() => page.context().close());
after(close);

const count = async (colour, frames) => (await pixels(page, frames)).filter(colour).length;
const shows = (colour, least = 200) => until(`${colour} shows`, async () => await count(colour, 1) > least);
const lacks = (colour) => until(`${colour} goes`, async () => await count(colour) === 0);
const focus = () => page.evaluate(() => document.activeElement.id || document.activeElement.textContent);
const difference = (a, b) => a.filter((it, at) => it.some((part, which) => Math.abs(part - b[at][which]) > 24)).length;
const press = async (...keys) => { for (const key of keys) await page.keyboard.press(key); };

async function tabTo(id, key = 'Tab') {
	for (let step = 0; step < 30 && await focus() !== id; step++) await press(key);
	assert.equal(await focus(), id);
}

// The only errors that the engine may log are Oomph's, about the edited text.
function assertNoOtherErrors() {
	assert.deepEqual(page.errors.filter((it) => !/^ERROR: Oomph: error\[|^[ \d]+(-->|\||=|at: oomph_godot)/.test(it)), []);
}

async function heroX() {
	const places = (await pixels(page)).flatMap((it, at) => (HERO(it) ? [at % 320] : []));
	return places.reduce((a, b) => a + b, 0) / places.length;
}

test('it shows its progress, and says so if it cannot load', async () => {
	let release;
	host.held = new Promise((resolve) => { release = resolve; });
	page = await open(DESKTOP);
	const share = () => page.locator('#progress').evaluate((it) => it.position);
	await until('half is loaded', async () => await share() > 0.45);
	assert.ok(await share() < 0.7);
	assert.match(await page.textContent('#status'), /^Loading: [\d.]+ of [\d.]+ MB$/);
	await save(page, 'desktop-loading');
	host.missing = 'godot.pck';
	await page.reload();
	release();
	await page.getByRole('alert').getByText('godot.pck is missing').waitFor();
	host.missing = undefined;
});

test('by keyboard alone: an edit shows, an error has its line, and a link carries the rule', async () => {
	page = await open(DESKTOP, `${home}#entry=effect/hit`);
	await started(page);
	await tabTo('search');
	await page.keyboard.type('tint');
	await press('ArrowDown', 'Enter');
	await page.locator('h1', { hasText: 'tint' }).waitFor();
	await tabTo('canvas');
	await tabTo('text');
	assert.equal(await count(GREEN), 0);
	await press('Control+a');
	await page.keyboard.insertText(held('#00ff00'));
	await shows(GREEN);

	await press('Control+End', ...Array(5).fill('ArrowLeft'), 'Backspace', 'Backspace', 'z');
	await page.locator('#problems .error', { hasText: /^Line 3 `#00ffz` is not a colour/ }).waitFor();
	assert.match(await page.textContent('#lines .error'), /#00ffz/);
	await press('Control+Enter');
	await pixels(page, 6);
	await shows(GREEN);
	await save(page, 'desktop-error');
	await press('Backspace', 'f', 'f');
	await shows(CYAN);
	assert.equal(await page.locator('.error').count(), 0);

	await tabTo('copy', 'Shift+Tab');
	await press('Enter');
	await page.getByText('Link copied.').waitFor();
	const link = await page.evaluate(() => navigator.clipboard.readText());
	await tabTo('juice', 'Shift+Tab');
	await press('Space');
	await lacks(CYAN);
	await press('Space');
	await shows(CYAN);
	const flat = await pixels(page);
	await tabTo('is3d');
	await press('Space');
	await until('the yard is in 3D', async () => difference(flat, await pixels(page)) > 20_000);
	assertNoOtherErrors();

	await page.context().close();
	page = await open(DESKTOP, link);
	await started(page);
	assert.equal(await page.inputValue('#text'), held('#00ffff'));
	await shows(CYAN);
});

test('a stranger\'s link stays text, calls nothing, and may not be huge', async () => {
	const markup = '<img src=x onerror=document.title=1>';
	const follow = async (text) => page.goto(home + await writeLink({ entry: 'effect/tint', signal: markup, text }));
	page = await open(DESKTOP, `${home}#entry=effect/tint`);
	await started(page);
	await follow(`[${held('#00ff00')}, { "id": "b", "trigger": "${markup}", "effect": [] }]`);
	await page.click('#signals >> text="a"');
	await shows(GREEN);
	await follow(held(markup));
	await page.locator('#problems .error', { hasText: markup }).waitFor();
	assert.equal(await page.locator('main img[src="x"]').count(), 0);

	await follow('{ "id": "a", "trigger": "a",\n"effect": { "type": "call", "method": "queue_free" } }');
	await page.locator('#problems .error', { hasText: /^Line 2 here `call` can only/ }).waitFor();
	await page.click('#play');
	await pixels(page, 6);
	await page.click('#signals >> text="a"');
	await shows(GREEN);
	await page.goto(`${home}#entry=effect/hit&rules=${'A'.repeat(500_000)}`);
	await page.getByText('That link is too long').waitFor();
	assertNoOtherErrors();
});

test('a demo takes the keys only while the stage has the focus', async () => {
	page = await open(DESKTOP, `${home}#entry=demo/dojo`);
	await started(page);
	await page.click('#autoplay');
	assert.equal(await focus(), 'canvas');
	const start = await heroX();
	await page.keyboard.down('ArrowLeft');
	await until('the hero walks', async () => await heroX() < start - 8);
	await page.keyboard.up('ArrowLeft');
	await press('Tab');
	assert.equal(await focus(), 'juice');
	await page.click('#text');
	const there = await heroX();
	await page.keyboard.down('ArrowRight');
	await pixels(page, 10);
	await page.keyboard.up('ArrowRight');
	assert.equal(await heroX(), there);
	assertNoOtherErrors();
});

test('every demo plays itself, and the juice switch bares the arena', async () => {
	page = await open(DESKTOP);
	await started(page);
	await shows(FIRE, 30);
	await save(page, 'desktop-arena');
	await page.fill('#text', dyed('res://demos/arena/juice/tier_3.jsonc', 'weapon_fired'));
	await shows(MAGENTA, 20);
	await page.click('#juice');
	await lacks(MAGENTA);
	for (let look = 0; look < 10; look++) assert.equal(await count(MAGENTA, 3), 0);
	await page.click('#juice');
	await shows(MAGENTA, 20);

	for (const link of (await page.locator('a[href^="#entry=demo/"]').all()).slice(1)) {
		const [name, last] = [await link.textContent(), await pixels(page)];
		await link.click();
		await until(`${name} opens`, async () => difference(last, await pixels(page)) > 15_000);
		const first = await pixels(page, 4);
		await until(`${name} moves`, async () => difference(first, await pixels(page, 4)) > 600);
		// Its pilot works the menu by pointer, while the real one is elsewhere.
		if (name === 'cards') await until('the table is reached', async () => difference(first, await pixels(page, 4)) > 30_000);
		await save(page, `demo-${name}`);
	}
	assert.deepEqual(page.errors, []);
});

test('a cue is heard, until the sound is switched off', async () => {
	const text = '{ "id": "a", "trigger": "a", "effect": { "type": "play_sound", "cue": "hum", "hold": true } }';
	page = await open(DESKTOP, home + await writeLink({ entry: 'effect/play_sound', text }));
	await started(page);
	await page.click('#play');
	await until('it is heard', async () => await page.evaluate(() => window.peak()) > 0.01);
	await page.click('#sound');
	await until('it is silent', async () => await page.evaluate(() => window.peak()) < 0.0001);
	await page.click('#sound');
	await until('it is heard again', async () => await page.evaluate(() => window.peak()) > 0.01);
});

test('a profile plays its signals and follows its parameters', async () => {
	page = await open(DESKTOP, `${home}#entry=profile/shooter&signal=pickup`);
	await started(page);
	const cornerBlue = async () => (await pixels(page)).at(-1)[2];
	const healthy = await cornerBlue();
	await page.getByRole('slider', { name: 'health' }).press('Home');
	await until('the vignette closes in', async () => await cornerBlue() < healthy / 2);
	await page.getByRole('slider', { name: 'health' }).press('End');
	assert.equal(await count(FIRE), 0);
	await page.click('#signals >> text=boss_killed');
	await shows(FIRE, 100);
	await save(page, 'desktop-profile');
	assert.match(await page.textContent('#lines .playing'), /boss_killed/);
	await page.click('a[href="#entry=profile/ui"]');
	await page.click('#signals >> text=ui_fly');
	await pixels(page, 6);
	await save(page, 'desktop-menu');
	assert.deepEqual(page.errors, []);
});

test('on a phone, by touch', async () => {
	const fits = async () => assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
	page = await open(PHONE);
	await started(page);
	await shows(FIRE, 30);
	await save(page, 'phone-arena');
	await fits();
	await page.tap('#browse');
	await save(page, 'phone-list');
	await page.tap('a[href="#entry=effect/explosion"]');
	await page.locator('#catalogue').waitFor({ state: 'hidden' });
	await shows(FIRE, 100);
	await lacks(FIRE);
	await page.tap('#canvas');
	await shows(FIRE, 100);
	await save(page, 'phone-effect');

	await page.tap('#text');
	await press('Control+a');
	await page.keyboard.insertText(held('#00ff00'));
	await shows(GREEN);
	// As with the keyboard up.
	await page.setViewportSize({ width: 390, height: 500 });
	await page.keyboard.type('}');
	await page.locator('#problems .error', { hasText: 'Line 3' }).waitFor();
	const [stage, line, problem] = await Promise.all(['#canvas', '#lines .error', '#problems'].map((it) => page.locator(it).boundingBox()));
	const edges = [0, ...[stage, line, problem].flatMap(({ y, height }) => [y, y + height]), 500].map(Math.round);
	assert.deepEqual(edges, edges.toSorted((a, b) => a - b), 'the stage, the line and its error are all in view');
	await save(page, 'phone-error');
	await page.setViewportSize(PHONE.viewport);

	await page.locator('#text').blur();
	await page.goto(`${home}#entry=profile/shooter`);
	await page.tap('#signals >> text=enemy_killed');
	await save(page, 'phone-profile');
	await fits();
	await page.goto(`${home}#entry=demo/cards`);
	await page.tap('#autoplay');
	const title = await pixels(page, 20);
	const { width, height } = await page.locator('#canvas').boundingBox();
	await page.tap('#canvas', { position: { x: width / 2, y: height * 0.41 } });
	await until('the cards are dealt', async () => difference(title, await pixels(page)) > 30_000);
	const finger = await page.context().newCDPSession(page);
	for (const [demo, rules, signal] of [['dojo', 'impact', 'damaged'], ['arena', 'res://demos/arena/juice/none.jsonc', 'weapon_fired']]) {
		await page.goto(home + await writeLink({ entry: `demo/${demo}`, text: dyed(rules, signal) }));
		await lacks(MAGENTA);
		assert.equal(await count(MAGENTA, 10), 0);
		const { x, y } = await page.locator('#canvas').boundingBox();
		await finger.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x: x + 60, y: y + 60 }] });
		await shows(MAGENTA, 20);
		await finger.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
	}
	assertNoOtherErrors();

	await page.tap('header >> text=Manual');
	await page.locator('h1', { hasText: 'Oomph' }).waitFor();
	await save(page, 'phone-manual');
	await fits();
});

test('the manual\'s links and pictures work', async () => {
	page = await open(DESKTOP, `${home}manual/index.html`);
	await page.click('main a[href="looks.html"]');
	await until('its picture loads', () => page.locator('main img').first().evaluate((it) => it.naturalWidth > 0));
	await save(page, 'desktop-manual');
	await page.goto(`${home}manual/reference.html`);
	await page.click('main a[href="#tint"]');
	assert.ok(Math.abs((await page.locator('#tint').boundingBox()).y) < 40);
	assert.deepEqual(page.errors, []);
});

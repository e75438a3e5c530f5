// Serves the built site as a plain static host would, and opens it in headless Chromium.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { extname, join } from 'node:path';

const [playwright, executablePath, site, out] = process.argv.slice(2);
const { chromium } = createRequire(import.meta.url)(playwright);
const TYPES = { '.html': 'text/html', '.css': 'text/css', '.js': 'text/javascript', '.svg': 'image/svg+xml', '.wasm': 'application/wasm' };
// A project's pages are not at the root of their host.
const FOLDER = '/oomph/';
const PATIENCE_MS = 90_000;

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true };

// `held` keeps back the second half of each .wasm until it settles, and `missing` names a file not to serve.
export const host = { held: undefined, missing: undefined };

const server = createServer(async (request, response) => {
	const path = new URL(request.url, 'http://host').pathname;
	const name = path.slice(FOLDER.length) || 'index.html';
	const body = path.startsWith(FOLDER) && name !== host.missing && await readFile(join(site, name)).catch(() => null);
	response.writeHead(body ? 200 : 404, { 'Content-Type': TYPES[extname(name)] ?? 'application/octet-stream' });
	if (!body) return response.end();
	const half = body.length >> 1;
	response.write(body.subarray(0, half));
	if (name.endsWith('.side.wasm')) await host.held;
	return response.end(body.subarray(half));
});
await new Promise((resolve) => { server.listen(0, '127.0.0.1', resolve); });
export const home = `http://127.0.0.1:${server.address().port}${FOLDER}`;

const browser = await chromium.launch({ executablePath, args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic'] });

export async function close() {
	await browser.close();
	server.close();
}

// This runs in the page. `peak` gives the level of what it is playing.
function listen() {
	let meter;
	const { connect } = AudioNode.prototype;
	AudioNode.prototype.connect = function (to, ...rest) {
		if (to instanceof AudioDestinationNode) connect.call(this, meter ??= new AnalyserNode(this.context));
		return connect.call(this, to, ...rest);
	};
	window.peak = () => {
		const samples = new Float32Array(2048);
		meter?.getFloatTimeDomainData(samples);
		return Math.max(...samples.map(Math.abs));
	};
}

// `page.errors` gathers what the page and the engine log as errors.
export async function open(device, address = home) {
	const context = await browser.newContext({ ...device, permissions: ['clipboard-read', 'clipboard-write'] });
	const page = await context.newPage();
	page.setDefaultTimeout(PATIENCE_MS);
	page.errors = [];
	page.on('pageerror', (error) => page.errors.push(error.stack));
	page.on('console', (message) => message.type() === 'error' && page.errors.push(message.text()));
	await page.addInitScript(listen);
	await page.goto(address);
	return page;
}

export const started = (page) => page.locator('#loading').waitFor({ state: 'hidden' });
export const save = (page, title) => page.screenshot({ path: join(out, `${title}.png`) });

// The stage's pixels at 320 × 180, as [r, g, b], just after the engine has drawn its nth next frame.
export function pixels(page, frames = 2) {
	return page.evaluate(async (count) => {
		for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
		const small = new OffscreenCanvas(320, 180).getContext('2d');
		small.drawImage(document.getElementById('canvas'), 0, 0, 320, 180);
		return new Uint8Array(small.getImageData(0, 0, 320, 180).data.buffer).toBase64();
	}, frames).then((text) => {
		const bytes = Buffer.from(text, 'base64');
		return Array.from({ length: bytes.length / 4 }, (_, at) => [...bytes.subarray(at * 4, at * 4 + 3)]);
	});
}

// Frames are slow in software, so the tests wait for what they expect, and never for a time.
export async function until(what, holds) {
	const end = Date.now() + PATIENCE_MS;
	while (!await holds()) assert.ok(Date.now() < end, `never: ${what}`);
}

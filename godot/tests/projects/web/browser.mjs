// Plays an exported game in headless Chromium until it quits, and prints its log.
// It saves the screenshots that the game asks for, and all that the page plays, as sound.f32.
//
//   node browser.mjs PLAYWRIGHT CHROMIUM GAME OUT [ENGINE ARGUMENT...]
import { readFile, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { basename, extname, join } from 'node:path';

const [playwright, executablePath, game, out, ...engineArguments] = process.argv.slice(2);
const { chromium } = createRequire(import.meta.url)(playwright);
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.wasm': 'application/wasm' };

// This runs in the page, before the engine.
function installProbe() {
	Error.stackTraceLimit = 30;
	let context;
	let recorder;
	let isHeard = false;
	let wanted;
	const pieces = [];
	const code = `registerProcessor('recorder', class extends AudioWorkletProcessor {
		process([[left]]) { this.port.postMessage([currentFrame, left?.slice() ?? new Float32Array(128)]); return true; }
	})`;
	const connect = AudioNode.prototype.connect;
	AudioNode.prototype.connect = function (to, ...rest) {
		if (to instanceof AudioDestinationNode) {
			context = this.context;
			recorder ??= context.audioWorklet.addModule(URL.createObjectURL(new Blob([code], { type: 'text/javascript' }))).then(() => {
				const node = new AudioWorkletNode(context, 'recorder', { numberOfOutputs: 0, channelCount: 2, channelCountMode: 'explicit' });
				node.port.onmessage = ({ data }) => {
					pieces.push(data);
					isHeard = data[1].some((sample) => Math.abs(sample) > 0.001);
				};
				return node;
			});
			recorder.then((node) => connect.call(this, node));
		}
		return connect.call(this, to, ...rest);
	};

	// The game gets no next frame until its picture has been taken.
	const requestFrame = window.requestAnimationFrame;
	window.requestAnimationFrame = (callback) => requestFrame(async (time) => {
		if (wanted) {
			const title = wanted;
			wanted = null;
			await window.saveScreenshot(title);
			requestFrame(callback);
		} else {
			const began = performance.now();
			callback(time);
			window.probe.frames.push(1000 * (performance.now() - began));
		}
	});

	window.probe = {
		pulses: [],
		// The microseconds that each frame took.
		frames: [],
		now: () => context.currentTime,
		isRecording: () => pieces.length > 0,
		isHeard: () => isHeard,
		screenshot: (title) => { wanted = title; },
		recording() {
			const samples = new Float32Array(pieces.length ? pieces.at(-1)[0] + 128 : 0);
			pieces.forEach(([frame, piece]) => samples.set(piece, frame));
			return [context?.sampleRate ?? 0, new Uint8Array(samples.buffer).toBase64()];
		},
	};
	navigator.vibrate = (milliseconds) => window.probe.pulses.push(milliseconds);
}

const server = createServer(async (request, response) => {
	const name = basename(request.url);
	let body = await readFile(join(game, name)).catch(() => null);
	if (body && name === 'index.html') {
		const settings = `"onExit":window.hasQuit,"args":${JSON.stringify(engineArguments)}`;
		body = body.toString().replace('"args":[]', () => settings);
	}
	// Threads need these, and a game without them must do without.
	if (name !== 'index.html' || body?.includes('GODOT_THREADS_ENABLED = true')) {
		response.setHeader('Cross-Origin-Opener-Policy', 'same-origin');
		response.setHeader('Cross-Origin-Embedder-Policy', 'require-corp');
	}
	response.writeHead(body ? 200 : 404, { 'Content-Type': TYPES[extname(name)] ?? 'application/octet-stream' });
	response.end(body);
});
await new Promise((resolve) => { server.listen(0, '127.0.0.1', resolve); });

const browser = await chromium.launch({
	executablePath,
	args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--autoplay-policy=no-user-gesture-required', '--disable-quic'],
});
// As a phone, so that rumble vibrates.
const page = await browser.newPage({ viewport: { width: 640, height: 360 }, userAgent: 'Mozilla/5.0 (Linux; Android 14) Chrome/140.0 Mobile' });
let finish;
const finished = new Promise((resolve) => { finish = resolve; });
// With no threads, Godot never frees the task groups of its own physics, and says so as it quits.
const isGodotsOwn = (text) => /Pages in use exist at exit .*WorkerThreadPool5Group/.test(text);
page.on('console', (message) => isGodotsOwn(message.text()) || console.log(message.text()));
// Nothing would be left to quit the game.
page.on('console', (message) => message.text().includes('Failed to load script') && finish(1));
page.on('pageerror', (error) => { console.log(`ERROR in the page: ${error.stack}`); finish(1); });
page.on('crash', () => finish(1));
setTimeout(() => { console.log('ERROR: the game did not quit'); finish(1); }, 600_000).unref();
await page.exposeFunction('hasQuit', finish);
await page.exposeFunction('saveScreenshot', async (title) => { await page.screenshot({ path: join(out, `${title}.png`) }); });
await page.addInitScript(installProbe);
await page.goto(`http://127.0.0.1:${server.address().port}/index.html`);
process.exitCode = await finished;
const [rate, samples] = await page.evaluate(() => window.probe.recording());
console.log(`mark rate ${rate}`);
await writeFile(join(out, 'sound.f32'), Buffer.from(samples, 'base64'));
await browser.close();
server.close();

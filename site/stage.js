// The Godot export on the canvas. Its other end is godot/demos/playground/playground.gd.
import { byId, make } from './dom.js';

// More pixels than this cost frames, and show little more.
const WIDEST = 1600;

const canvas = byId('canvas');
let wish = '';

// The stage reads only the newest wish, once a frame, so one that is made while it loads is not lost.
export function tellStage(wished) {
	wish = JSON.stringify(wished);
}

// Godot's own progress leaves out the two largest files, which Emscripten fetches. So the fetches are counted.
function countDownloads(sizes, onProgress) {
	const plainFetch = window.fetch;
	const loaded = {};
	const sum = (numbers) => Object.values(numbers).reduce((a, b) => a + b, 0);
	window.fetch = async (address, options) => {
		const name = String(address).split('/').at(-1);
		if (!Object.hasOwn(sizes, name)) return plainFetch(address, options);
		const response = await plainFetch(address, options);
		if (!response.ok) throw new Error(`${name} is missing`);
		loaded[name] = 0;
		const counter = new TransformStream({
			transform(piece, onward) {
				loaded[name] += piece.length;
				onProgress(sum(loaded), sum(sizes));
				onward.enqueue(piece);
			},
		});
		return new Response(response.body.pipeThrough(counter), { headers: response.headers });
	};
}

function showProgress(loaded, total) {
	const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
	Object.assign(byId('progress'), { max: total, value: loaded });
	byId('status').textContent = loaded < total ? `Loading: ${megabytes(loaded)} of ${megabytes(total)} MB` : 'Starting';
}

export function showFailure(error) {
	byId('loading').hidden = false;
	byId('progress').hidden = true;
	Object.assign(byId('status'), { role: 'alert', textContent: `The stage cannot run: ${error.message ?? error}. Reload the page to try again.` });
}

// Godot would keep Tab and the browser's shortcuts, and hear every click on the page end.
function fenceInput() {
	const hide = (type, isHidden) => addEventListener(type, (event) => isHidden(event) && event.stopImmediatePropagation(), true);
	hide('keydown', ({ target, key, ctrlKey, metaKey }) => target === canvas && (/^(Tab|F\d+)$/.test(key) || ctrlKey || metaKey));
	hide('keyup', ({ target, key }) => target === canvas && key === 'Tab');
	hide('pointermove', () => canvas.inert);
	hide('wheel', ({ target }) => target === canvas);
	let isOurs = false;
	addEventListener('mousedown', ({ target }) => { isOurs = target === canvas; }, true);
	hide('mouseup', () => !isOurs);
}

function fitCanvas() {
	const steps = Math.max(Math.round(Math.min(canvas.clientWidth * devicePixelRatio, WIDEST) / 16), 1);
	if (canvas.width !== steps * 16) Object.assign(canvas, { width: steps * 16, height: steps * 9 });
}

export async function startStage(onNews) {
	await new Promise((onload, reject) => {
		document.head.append(make('script', { src: 'godot.js', onload, onerror: () => reject(new Error('godot.js is missing')) }));
	});
	if (!Engine.isWebGLAvailable(2)) throw new Error('this browser has no WebGL 2');
	if (!isSecureContext) throw new Error('it must be served over HTTPS, or from this machine');
	const { library, sizes } = await (await fetch('stage.json')).json();
	countDownloads(sizes, showProgress);
	fenceInput();
	fitCanvas();
	new ResizeObserver(fitCanvas).observe(canvas);
	// A download that fails inside Emscripten, and a crash, settle no promise of Godot's.
	addEventListener('unhandledrejection', ({ reason }) => byId('loading').hidden || showFailure(reason));
	addEventListener('error', ({ error }) => error instanceof WebAssembly.RuntimeError && showFailure(error));
	window.oomphPage = {
		take() {
			const taken = wish;
			wish = '';
			return taken;
		},
		tell(news) {
			byId('loading').hidden = true;
			// Not while the engine's own frame is on the stack.
			queueMicrotask(() => onNews(JSON.parse(news)));
		},
	};
	// With no persistent paths, nothing that a link brings outlasts the page.
	const settings = { canvas, executable: 'godot', gdextensionLibs: [library], canvasResizePolicy: 0, focusCanvas: false, persistentPaths: [] };
	await new Engine(settings).startGame();
}

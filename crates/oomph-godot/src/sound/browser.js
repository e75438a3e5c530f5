// What Godot's own browser samples lack: ducks, and loops with no gap.
// It is run inside the engine's module, where `GodotAudio` is. Its value says whether that is as expected.
(() => {
	const audio = typeof GodotAudio === 'object' ? GodotAudio : {};
	const master = audio.buses?.[0];
	if (!master?._soloNode || !master._muteNode || !audio.sampleNodes || !audio.samples || typeof wasmMemory !== 'object') {
		return false;
	}
	const context = audio.ctx;
	const RAMP_S = 0.004;
	// Long enough for every stem to be told before the first has begun.
	const LEAD_S = 0.015;

	// A bus is gain, solo, mute. Oomph's nodes go before the mute, so the game's volume stays its own.
	const duckers = new WeakMap();
	const duckerOf = (bus) => {
		if (!duckers.has(bus)) {
			const ducker = context.createGain();
			bus._soloNode.disconnect(bus._muteNode);
			bus._soloNode.connect(ducker).connect(bus._muteNode);
			duckers.set(bus, ducker);
		}
		return duckers.get(bus);
	};
	const gainOf = (decibels) => 10 ** (decibels / 20);
	const rampTo = (ducker, gain) => ducker.gain.setTargetAtTime(gain, context.currentTime, RAMP_S);
	const playing = (stream) => [...audio.sampleNodes.values()].filter((it) => it.streamObjectId === stream);

	let ducked = new Set();
	let duckedBefore = new Set();
	let startTime = null;
	const unwanted = new Set();

	// Godot closes the context as it quits, and then throws as it pauses each sound that is playing.
	GodotOS.atexit((done) => {
		audio.sampleNodes.forEach((node) => { node.isStarted = false; });
		done();
	});

	globalThis.oomphAudio = {
		duck(index, decibels) {
			if (audio.buses[index]) {
				const ducker = duckerOf(audio.buses[index]);
				rampTo(ducker, gainOf(decibels));
				ducked.add(ducker);
			}
		},

		// Lets go of the buses that were not ducked since the last call.
		settle() {
			[...duckedBefore].filter((it) => !ducked.has(it)).forEach((it) => rampTo(it, 1));
			[duckedBefore, ducked] = [ducked, new Set()];
		},

		// Godot would play a stream through to get its samples, and copy them all at each use.
		add(stream, address, length, rate, loops) {
			const pcm = new Int16Array(wasmMemory.buffer, address, 2 * length);
			const audioBuffer = context.createBuffer(2, length, rate);
			for (const side of [0, 1]) {
				const samples = audioBuffer.getChannelData(side);
				for (let at = 0; at < length; at++) {
					samples[at] = pcm[2 * at + side] / 32768;
				}
			}
			const options = { sampleRate: rate, loopMode: loops ? 'forward' : 'disabled' };
			audio.Sample.create({ id: stream, audioBuffer }, options).getAudioBuffer = () => audioBuffer;
		},

		// Godot starts a loop again when it hears that it has ended, which leaves a gap.
		// All that are named in one frame start on the same sample.
		loop(stream, beginS, endS) {
			if (startTime === null) {
				startTime = context.currentTime + LEAD_S;
				queueMicrotask(() => { startTime = null; });
			}
			for (const node of playing(stream).filter((it) => !it.isStarted)) {
				Object.assign(node._source, { loop: true, loopStart: beginS, loopEnd: endS });
				node.startTime = startTime;
				node.start();
			}
		},

		// Godot's own count of a sample's position starts a second late.
		elapsed(stream) {
			const node = playing(stream).pop();
			return node?.startTime ? context.currentTime - node.startTime : -1;
		},

		// Godot keeps the browser's copy of every stream that it has ever played.
		forget(stream) {
			for (const id of unwanted.add(stream)) {
				if (playing(id).length === 0) {
					audio.samples.delete(id);
					unwanted.delete(id);
				}
			}
		},
	};
	return true;
})();

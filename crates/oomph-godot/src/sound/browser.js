// What Godot's own browser samples lack: ducks, filters, loops with no gap, and fades by the audio clock.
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
	const rampTo = (ducker, level) => ducker.gain.setTargetAtTime(level, context.currentTime, RAMP_S);
	const playing = (stream) => [...audio.sampleNodes.values()].filter((it) => it.streamObjectId === stream);

	const FILTER_RAMP_S = 0.015;
	const LOWEST_HZ = 20;
	const HIGHEST_HZ = 20000;
	// As in Oomph's own filter: see `Filter` in the crate oomph-audio.
	const MIXED_IN_OVER = 0.35;
	const DRY_CUT = 0.35;
	const steer = (param, value) => param.setTargetAtTime(value, context.currentTime, FILTER_RAMP_S);
	const gain = (value) => new GainNode(context, { gain: value });

	// Mixes what `node` makes of `from` with `from` itself.
	const stage = (from, node) => {
		const [dry, wet, out] = [gain(1), gain(0), gain(1)];
		from.connect(dry).connect(out);
		wet.connect(out);
		if (node) {
			from.connect(node).connect(wet);
		}
		return { from, node, dry, wet, out };
	};
	const cut = (from, type, frequency) => stage(from, new BiquadFilterNode(context, { type, frequency, Q: -3 }));
	// Noise that falls by 60 dB and dulls, with the energy of one plain sample.
	const room = (ringS) => {
		const buffer = context.createBuffer(2, Math.ceil(ringS * context.sampleRate), context.sampleRate);
		for (const samples of [0, 1].map((side) => buffer.getChannelData(side))) {
			let [dulled, energy] = [0, 0];
			for (let at = 0; at < samples.length; at++) {
				const share = at / samples.length;
				dulled += (0.8 - 0.6 * share) * (2 * Math.random() - 1 - dulled);
				samples[at] = dulled * 10 ** (-3 * share);
				energy += samples[at] ** 2;
			}
			samples.forEach((sample, at) => { samples[at] = 0.5 * sample / Math.sqrt(energy); });
		}
		return new ConvolverNode(context, { buffer, disableNormalization: true });
	};

	const filters = new WeakMap();
	const filterOf = (bus) => {
		if (!filters.has(bus)) {
			const ducker = duckerOf(bus);
			ducker.disconnect();
			const reverb = stage(ducker);
			const low = cut(reverb.out, 'lowpass', Math.min(HIGHEST_HZ, 0.48 * context.sampleRate));
			const high = cut(low.out, 'highpass', LOWEST_HZ);
			high.out.connect(bus._muteNode);
			filters.set(bus, { reverb, low, high });
		}
		return filters.get(bus);
	};
	const setFilter = ({ reverb, low, high }, lowPassHz, highPassHz, level, ringS) => {
		for (const [it, hz, open] of [[low, lowPassHz, HIGHEST_HZ], [high, highPassHz, LOWEST_HZ]]) {
			const travel = Math.log(hz / open);
			const mix = Math.min(1, Math.abs(travel) / MIXED_IN_OVER);
			// In cents, so that it moves through the octaves evenly.
			steer(it.node.detune, 1200 * Math.log2(Math.min(hz, 0.48 * context.sampleRate) / it.node.frequency.value));
			steer(it.wet.gain, mix);
			steer(it.dry.gain, 1 - mix);
		}
		// A room that is left is not fed, and so costs nothing once it has rung out.
		const wantedS = level > 0 ? ringS : 0;
		if ((reverb.ringS ?? 0) !== wantedS) {
			reverb.node && reverb.from.disconnect(reverb.node);
			reverb.rooms ??= new Map();
			wantedS && !reverb.rooms.has(wantedS) && reverb.rooms.set(wantedS, room(wantedS));
			[reverb.ringS, reverb.node] = [wantedS, reverb.rooms.get(wantedS)];
			reverb.node && reverb.from.connect(reverb.node).connect(reverb.wet);
			reverb.rooms.size > 4 && reverb.rooms.delete(reverb.rooms.keys().next().value);
		}
		steer(reverb.wet.gain, level);
		steer(reverb.dry.gain, 1 - DRY_CUT * level);
	};

	// How much of its stream a loop has played. It is asked in every frame, so it sees each change of pitch.
	const played = (node) => {
		const clock = node.oomphClock ??= { time: node.startTime, position: 0, rate: node._source.playbackRate.value };
		clock.position += (context.currentTime - clock.time) * clock.rate;
		[clock.time, clock.rate] = [context.currentTime, node._source.playbackRate.value];
		return clock.position;
	};
	const stems = new Map();
	const FADE_PIECES = 32;
	// The curve of Oomph's own fades.
	const levelAt = ({ from, to, startS, lengthS, before }, time) => {
		if (time < startS) {
			return before ? levelAt(before, time) : from;
		}
		const share = Math.min(1, (time - startS) / lengthS);
		const eased = share * share * (3 - 2 * share);
		return Math.sqrt(from * from * (1 - eased) + to * to * eased);
	};

	let filtered = new Set();
	let filteredBefore = new Set();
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

		filter(index, ...settings) {
			if (audio.buses[index]) {
				const filter = filterOf(audio.buses[index]);
				setFilter(filter, ...settings);
				filtered.add(filter);
			}
		},

		// Lets go of the buses that were not filtered since the last call.
		settleFilters() {
			[...filteredBefore].filter((it) => !filtered.has(it)).forEach((it) => setFilter(it, HIGHEST_HZ, LOWEST_HZ, 0, 0));
			[filteredBefore, filtered] = [filtered, new Set()];
		},

		// Puts a gain between a stem and its bus, wherever Godot routes it later.
		adopt(voice, stream, level) {
			stems.forEach((it, id) => it.node.isCanceled && stems.delete(id));
			const node = playing(stream).find((it) => !it.oomphFader);
			if (node) {
				const fader = node.oomphFader = gain(level);
				node._source.disconnect();
				node._source.connect(fader);
				node._sampleNodeBuses.forEach((bus) => fader.connect(bus.getInputNode()));
				node._source.connect = (to) => fader.connect(to);
				stems.set(voice, { node, fade: { from: level, to: level, startS: 0, lengthS: 1 } });
			}
		},

		fade(voice, to, delayS, lengthS, beatAtS) {
			const stem = stems.get(voice);
			if (!stem?.node._source) {
				return;
			}
			const now = context.currentTime;
			const exactS = (beatAtS - played(stem.node)) / stem.node._source.playbackRate.value;
			const startS = now + Math.max(0, beatAtS >= 0 && Math.abs(exactS - delayS) < 0.1 ? exactS : delayS);
			// One that has not started yet is replaced.
			const before = { ...(stem.fade.startS > now && stem.fade.before || stem.fade), before: null };
			stem.fade = { from: levelAt(before, startS), to, startS, lengthS, before };
			const level = stem.node.oomphFader.gain;
			level.cancelScheduledValues(now);
			level.setValueAtTime(levelAt(stem.fade, now), now);
			for (const [fromS, forS] of [[now, startS - now], [startS, lengthS]].filter(([, it]) => it > 0)) {
				const pieces = forS > 0.06 ? FADE_PIECES : 2;
				for (let piece = 1; piece <= pieces; piece++) {
					const time = fromS + forS * piece / pieces;
					level.linearRampToValueAtTime(levelAt(stem.fade, time), time);
				}
			}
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
			return node?.startTime ? played(node) : -1;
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

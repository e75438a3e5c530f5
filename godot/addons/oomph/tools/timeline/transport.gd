@tool
extends Node
## Plays the chosen rule on the selected node, in the editor's own view of the scene.

signal loaded
signal moved
signal warned(text: String)

const Document = preload("../dock/document.gd")
const FPS := 60.0
const REST_FRAMES := 20
## A loop's flashes are no closer than the flash limiter lets a game's be.
const SHORTEST_LOOP_FRAMES := 66
## How much is heard at each frame that is scrubbed to.
const GRAIN_S := 0.08
## The sound is in stereo, of 16 bits.
const SAMPLE_BYTES := 4

## The bars, frames, slowness and sound of the rule. Empty if the subject has none.
var timeline := {}
## The frame that is shown, or -1 if the scene is as it was.
var frame := -1
var is_playing := false
var loops := false
var speed := 1.0
## Given the bars, it says which of them are left out.
var muted_of: Callable
var voice := AudioStreamPlayer.new()
var target: Node
var _document: Document
var _stage: Node
var _position := 0.0
var _last_usec := 0


func _init(document: Document) -> void:
	_document = document
	_stage = document.bench.new_stage()
	add_child(_stage)
	add_child(voice)


func _ready() -> void:
	set_process(false)


func _exit_tree() -> void:
	pause()


func _process(_delta: float) -> void:
	# The delta stands still in a hit-pause.
	var now := Time.get_ticks_usec()
	_position += (now - _last_usec) / 1e6 * FPS * speed if _last_usec else 0.0
	_last_usec = now
	if loops and _position >= maxf(timeline.frames + REST_FRAMES, SHORTEST_LOOP_FRAMES):
		_position = 0.0
		_sound_on()
	if _position >= timeline.frames and not loops:
		stop()
	else:
		_show(int(_position))
		# So the scene's own particles, animations and shaders stop and slow down as in the game.
		Engine.time_scale = time_scale() * speed


## Takes the rule, the payload and the selection as they are now. What is shown stays on its frame.
func reload() -> void:
	var selected := EditorInterface.get_selection().get_selected_nodes()
	target = selected[0] if selected else null
	_document.form()
	var payload := _document.payload.build(target)
	var muted: PackedInt32Array = muted_of.call(timeline.get("bars", []))
	timeline = _document.bench.rehearse(_stage, _document.subject, target, payload, muted)
	# Adding or removing an effect moves those after it.
	if muted != muted_of.call(timeline.get("bars", [])):
		muted = muted_of.call(timeline.get("bars", []))
		timeline = _document.bench.rehearse(_stage, _document.subject, target, payload, muted)
	if timeline.is_empty():
		stop()
	elif frame >= 0:
		_show(frame)
		if is_playing:
			_sound_on()
	loaded.emit()


## Plays from a frame, or from where it stands.
func play(from := -1) -> void:
	if _take_stage():
		_position = from if from >= 0 else (frame if frame < timeline.frames - 1 else 0)
		_position = maxf(_position, 0.0)
		_last_usec = 0
		is_playing = true
		set_process(true)
		_show(int(_position))
		_sound_on()


func pause() -> void:
	if is_playing:
		Engine.time_scale = 1.0
	is_playing = false
	set_process(false)
	voice.stop()
	moved.emit()


func stop() -> void:
	frame = -1
	_stage.clear()
	pause()


func scrub(to: int) -> void:
	if (to != frame or is_playing) and _take_stage():
		pause()
		_position = clampi(to, 0, timeline.frames)
		_show(int(_position))
		_sound_grain()


## The speed at which the game would run on the frame that is shown.
func time_scale() -> float:
	return _stage.time_scale()


## Whether the view that it plays in is on the screen.
func is_in_sight() -> bool:
	return _view().get_parent().is_visible_in_tree()


func _view() -> SubViewport:
	if _is_3d():
		return EditorInterface.get_editor_viewport_3d()
	return EditorInterface.get_editor_viewport_2d()


func _is_3d() -> bool:
	var node := target if is_instance_valid(target) else EditorInterface.get_edited_scene_root()
	while node and node is not Node3D and node is not CanvasItem and node is not Viewport:
		node = node.get_parent()
	return node is Node3D


func _take_stage() -> bool:
	if frame < 0:
		# The node may have been moved since.
		reload()
		if timeline:
			EditorInterface.set_main_screen_editor("3D" if _is_3d() else "2D")
	return not timeline.is_empty()


func _show(shown: int) -> void:
	frame = shown
	_stage.seek(_view(), frame)
	for warning: String in _stage.take_warnings():
		# A node's path starts at the editor's own window.
		warned.emit(warning.replace("%s/" % EditorInterface.get_editor_viewport_2d().get_path(), ""))
	moved.emit()


func _sound_on() -> void:
	_play(timeline.sound, _position / FPS)


## It is cut out of the sound. A timer would end it unheard, on a frame that is longer than it.
func _sound_grain() -> void:
	var whole: AudioStreamWAV = timeline.sound
	var grain := AudioStreamWAV.new()
	grain.format = whole.format
	grain.stereo = whole.stereo
	grain.mix_rate = whole.mix_rate
	var from := int(_position / FPS * whole.mix_rate) * SAMPLE_BYTES
	grain.data = whole.data.slice(from, from + int(GRAIN_S * whole.mix_rate) * SAMPLE_BYTES)
	_play(grain, 0.0)


func _play(stream: AudioStreamWAV, from_s: float) -> void:
	voice.stream = stream
	voice.pitch_scale = speed
	if from_s < stream.get_length():
		voice.play(from_s)

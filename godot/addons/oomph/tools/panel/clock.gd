extends Node
## Freezes the game and Oomph together, and lets them go on by one frame.

var is_frozen := false
var _bench: RefCounted
## Whether the game had paused itself, which thawing must not undo.
var _was_paused := false
var _is_stepping := false


func _init(bench: RefCounted) -> void:
	_bench = bench


func game_is_paused() -> bool:
	return _was_paused if is_frozen else get_tree().paused


func freeze(frozen: bool) -> void:
	if frozen != is_frozen:
		is_frozen = frozen
		if not _is_stepping:
			_hold(frozen)


func step() -> void:
	# From one frame's start to the next there is one whole frame, wherever the click came.
	await get_tree().process_frame
	if is_frozen and not _is_stepping:
		_is_stepping = true
		_hold(false)
		await get_tree().process_frame
		_is_stepping = false
		if is_frozen:
			_hold(true)


func _hold(held: bool) -> void:
	if held:
		_was_paused = get_tree().paused
	get_tree().paused = held or _was_paused
	_bench.hold_time(held)

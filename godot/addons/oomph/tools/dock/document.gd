@tool
extends Node
## The rules as the dock and the timeline edit them: what is chosen, undo, and saving. Changes are
## saved a moment after they are made, so a running game has them.

## The rules differ. [param is_own] unless that came from outside the dock and the timeline.
signal changed(is_own: bool)
## They have been saved, or read again.
signal settled
signal chosen
signal said(text: String, is_error: bool)

const Payload = preload("../payload.gd")
const SAVE_DELAY_S := 0.4

var bench: RefCounted
var subject := ""
## It gives a reason against any change, or an empty string.
var objection: Callable
var payload := Payload.new()
var _save_timer := Timer.new()
## The rules before the drag that is going on, and whether that has changed them.
var _before: RefCounted
var _is_changed := false
var _has_refused := false


func _init(of_bench: RefCounted) -> void:
	bench = of_bench
	_save_timer.one_shot = true
	_save_timer.ignore_time_scale = true
	_save_timer.timeout.connect(save)
	add_child(_save_timer)


func _exit_tree() -> void:
	if not _save_timer.is_stopped() or _is_changed:
		bench.save()


func is_playable() -> bool:
	return subject.get_slice("/", 0) in ["rules", "transitions"]


func is_saving() -> bool:
	return not _save_timer.is_stopped() or _before != null


func form() -> Dictionary:
	var found: Dictionary = bench.form(subject)
	payload.inputs = found.inputs
	return found


func choose(key: String) -> void:
	if key != subject:
		subject = key
		chosen.emit()


func follow_files() -> void:
	if bench.sync():
		_take_from_outside()


func revert() -> void:
	bench.revert()
	_take_from_outside()


func save() -> void:
	_save_timer.stop()
	var refusal: String = bench.save()
	settled.emit()
	if refusal:
		said.emit(refusal, true)


## Makes a change as one step of the editor's undo. Quick steps of one title may merge.
func act(title: String, change: Callable, merges := false) -> bool:
	var is_made := drag(change)
	drop(title, merges)
	if is_made and not merges:
		save()
	return is_made


## Makes one of many changes that [method drop] then turns into one step.
func drag(change: Callable) -> bool:
	if _before == null:
		_before = bench.snapshot()
	if not _try(change):
		return false
	_is_changed = true
	changed.emit(true)
	return true


func drop(title: String, merges := false) -> void:
	if _is_changed:
		remember(title, restore.bind(bench.snapshot()), restore.bind(_before), merges)
		_save_timer.start(SAVE_DELAY_S)
	_before = null
	_is_changed = false


## Adds a step that has been taken already.
func remember(title: String, redo: Callable, undo: Callable, merges := false) -> void:
	var history := EditorInterface.get_editor_undo_redo()
	# With this context it joins the global history, and no scene counts as changed.
	var merge := UndoRedo.MERGE_ENDS if merges else UndoRedo.MERGE_DISABLE
	# The last says that it leaves nothing to save. Godot 4.4 lacks that one.
	var arguments := [title, merge, payload, false, false]
	var taken := history.get_method_argument_count("create_action")
	history.callv("create_action", arguments.slice(0, taken))
	history.force_fixed_history()
	history.add_do_method(self, "_run", redo)
	history.add_undo_method(self, "_run", undo)
	history.commit_action(false)


func restore(snapshot: RefCounted) -> void:
	if _try(bench.restore.bind(snapshot)):
		changed.emit(true)
		save()
	else:
		# It may have taken in another's change.
		changed.emit(false)
		settled.emit()


## A refusal shows until a change is made.
func _try(change: Callable) -> bool:
	var refusal: String = objection.call()
	if refusal.is_empty():
		refusal = change.call()
	if refusal or _has_refused:
		said.emit(refusal, true)
	_has_refused = not refusal.is_empty()
	return not _has_refused


func _run(step: Callable) -> void:
	step.call()


func _take_from_outside() -> void:
	changed.emit(false)
	settled.emit()
	said.emit("", false)

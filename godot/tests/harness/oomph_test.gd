class_name OomphTest
extends Node
## What test files extend. Each test gets a new one in the tree, which is freed with all under it.
## A test fails if it checks nothing, or if Godot logs an error or a warning unexpectedly.

const RULES_PATH := "user://test_rules.jsonc"

var messages
var problems := []
var checks := 0


## Loads rules from text, or from a value to write as JSON.
func rules(source) -> void:
	write(RULES_PATH, source if source is String else JSON.stringify(source))
	if not Oomph.load_rules(RULES_PATH):
		problems.append("the rules did not load")


## Loads one rule, for the signal `hit`.
func rule(effect, settings := {}) -> void:
	rules({"settings": settings, "rules": [{"id": "hit", "trigger": "hit", "effect": effect}]})


func write(path: String, text: String) -> void:
	FileAccess.open(path, FileAccess.WRITE).store_string(text)


## Adds a node under this test, or under `parent`, with these properties.
func add(node: Node, properties := {}, parent: Node = self):
	for property in properties:
		node.set(property, properties[property])
	parent.add_child(node)
	return node


## Waits for the start of the nth next frame. Oomph steps at the end of each.
func frames(count := 1) -> void:
	for frame in count:
		await get_tree().process_frame


## Waits for the start of the nth next physics tick.
func ticks(count := 1) -> void:
	for tick in count:
		await get_tree().physics_frame


## The picture of the frame that is under way. Only in `pixels_` files.
func picture(viewport: Viewport = get_viewport()) -> Image:
	await RenderingServer.frame_post_draw
	var image := viewport.get_texture().get_image()
	await get_tree().process_frame
	return image


## The last step, as a line of `oomph trace`.
func trace() -> Dictionary:
	return JSON.parse_string(Oomph.trace_line())


func tilt(axis: JoyAxis, value: float) -> void:
	var event := InputEventJoypadMotion.new()
	event.axis = axis
	event.axis_value = value
	Input.parse_input_event(event)


func check(holds: bool, what := "") -> bool:
	checks += 1
	if not holds:
		var callers := get_stack().filter(func(it): return not "harness" in it.source)
		problems.append("line %s: %s" % [callers[0].line if callers else "?", what])
	return holds


func check_eq(found, wanted, what := "") -> bool:
	return check(found == wanted, "%s: found %s, wanted %s" % [what, found, wanted])


## For numbers, vectors and colours.
func check_near(found, wanted, tolerance: float, what := "") -> bool:
	var gap = found - wanted
	if gap is Color:
		gap = maxf(absf(gap.r), maxf(absf(gap.g), absf(gap.b)))
	var size: float = absf(gap) if gap is float or gap is int else gap.length()
	var message := "%s: found %s, wanted %s ± %s" % [what, found, wanted, tolerance]
	return check(size <= tolerance, message)


## Checks that exactly `times` errors or warnings with this text have been logged.
func check_logged(text: String, times := 1) -> bool:
	return check_eq(messages.take(text).size(), times, "logged `%s`" % text)

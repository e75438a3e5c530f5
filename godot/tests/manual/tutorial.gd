extends Node
## Follows the tutorial up to one of its steps, as a reader would, and plays the game that results.

## The part that is worth filming begins.
signal rolling

const Page = preload("page.gd")
const RULES_PATH := "user://tutorial.jsonc"
## The window of a new project.
const VIEW := Vector2i(1152, 648)

var game: Node
var source := ""
var rules := ""


static func steps() -> Array:
	return Page.read("docs/tutorial.md").sections().filter(func(it): return it.clip())


func _init(clip: String):
	for step in steps():
		step.blocks("gdscript").map(_paste_code)
		step.blocks("jsonc").map(_paste_rules)
		if step.clip() == clip:
			break
	name = clip.get_file()


func play():
	if rules:
		FileAccess.open(RULES_PATH, FileAccess.WRITE).store_string(rules)
		Oomph.load_rules(RULES_PATH)
	seed(1)
	game = Page.compile(source).new()
	add_child(game)
	if name == "health":
		while game.health > 3:
			await _frames(1)
		await _frames(30)
		rolling.emit()
		await _frames(112)
		return
	await _frames(100)
	rolling.emit()
	await _frames(6)
	await shoot_three_times()
	await _frames({"kill": 54, "coins": 84}.get(name, 34))


func shoot_three_times():
	for shot in 3:
		await _press_space()
		await _frames(20)


## A whole script, or functions that replace those of the same name.
func _paste_code(block: String):
	if block.begins_with("extends"):
		source = block
		return
	for function in block.strip_edges().split("\n\n\n"):
		var start := source.find(function.get_slice("(", 0) + "(")
		if start < 0:
			source += "\n\n" + function
		else:
			source = source.left(start) + function + source.substr(source.find("\n\n\n", start))


## A whole file, or a line that goes under its first brace.
func _paste_rules(block: String):
	rules = block if block.begins_with("{") else rules.insert(rules.find("\n") + 1, block)


func _press_space():
	for is_down in [true, false]:
		var key := InputEventKey.new()
		key.keycode = KEY_SPACE
		key.pressed = is_down
		Input.parse_input_event(key)
		await _frames(1)


func _frames(count: int):
	for frame in count:
		await get_tree().process_frame

extends Node
## One recipe of the cookbook, played on the stage.

## The part that is worth filming begins.
signal rolling

const Page = preload("page.gd")
const Plays = preload("plays.gd")
const RULES_PATH := "user://recipe.jsonc"
const VIEW := Vector2i(384, 216)
## What stands for the reader's own files.
const FILES := {
	"res://poof.png": "res://demos/gallery/poof.svg",
	"res://halo.tscn": "res://demos/gallery/halo_2d.tscn",
}

var rules: String
var stage: Node2D
var _section


static func all() -> Array:
	return Page.read("docs/cookbook.md").sections().filter(func(it): return it.clip())


## A stage whose script ends with this snippet.
static func stage_with(snippet: String) -> Node2D:
	return Page.compile('extends "res://tests/manual/stage.gd"\n' + snippet).new()


func _init(clip: String):
	_section = all().filter(func(it): return it.clip() == clip).front()
	name = clip.get_file().replace("-", "_")
	rules = _section.blocks("jsonc")[0]
	for path in FILES:
		rules = rules.replace(path, FILES[path])


func play():
	FileAccess.open(RULES_PATH, FileAccess.WRITE).store_string(rules)
	Oomph.load_rules(RULES_PATH)
	stage = stage_with(_section.blocks("gdscript")[0])
	add_child(stage)
	var plays := Plays.new()
	plays.it = stage
	plays.rolling = rolling
	add_child(plays)
	await plays.call("_" + name)

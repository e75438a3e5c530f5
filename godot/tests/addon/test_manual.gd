extends OomphTest

const Page = preload("../manual/page.gd")
## The pages whose scripts need more than a character. Each is played by a test of its own, which is
## in `tests/manual`, or for `own-effects` in `pixels_user_effects.gd`.
const PLAYED_ELSEWHERE := ["tutorial", "cookbook", "from-tweens", "troubleshooting", "own-effects"]
const RULE_PAGES := ["README.md", "docs/godot.md", "docs/profiles.md", "docs/troubleshooting.md"]
## A character with all that the snippets name.
const CHARACTER := """extends CharacterBody2D
const JUMP_VELOCITY := -400.0
var enemy := Sprite2D.new()
var player := Sprite2D.new()
var door := Node2D.new()
var shield := Node2D.new()
var menu := Panel.new()
var hitbox := Area2D.new()
var camera := OomphCamera2D.new()
var motor := OomphPlatformer2D.new()
var walker := OomphTopDown2D.new()
var combo := OomphCombo.new()
var bullets := OomphBullets2D.new()
var tile_map_layer := TileMapLayer.new()
var next_scene := PackedScene.new()
var lives := 3
var score := 1250
var label := Label.new()
var health := 5
var max_health := 10
func _ready() -> void:
	walker.read_actions = false
	bullets.design = "res://demos/genre/bullets.jsonc"
	enemy.texture = GradientTexture2D.new()
	player.texture = enemy.texture
	tile_map_layer.tile_set = TileSet.new()
	for node: Node in [enemy, player, door, shield, menu, hitbox, label]:
		add_child(node)
	for node: Node in [camera, motor, walker, combo, bullets, tile_map_layer]:
		add_child(node)
	next_scene.pack(player)
func wall_jump() -> void:
	pass
%s
func run() -> bool:
%s
	return true
"""


func blocks(pages: Array, language: String) -> Array:
	var found := []
	for page in pages:
		found += Page.read(page).blocks(language).map(func(block): return block.dedent())
	check(not found.is_empty(), "%s show no %s" % [pages, language])
	return found


func load_the_manuals_tunings():
	var died := {"id": "died", "trigger": "enemy_hidden", "effect": []}
	rules({"extends": ["shooter", "ui"], "rules": [died]})
	for block in blocks(["docs/controls.md", "docs/camera.md"], "jsonc"):
		var path := "user://manual_%d.jsonc" % block.hash()
		write(path, block)
		check(Oomph.add_rules(path), block)


func test_every_rule_file_in_the_manual_loads():
	for block in blocks(RULE_PAGES, "jsonc"):
		write(RULES_PATH, block)
		check(Oomph.load_rules(RULES_PATH), block)


func test_every_script_in_the_manual_runs():
	for action in ["jump", "attack"]:
		InputMap.add_action(action)
	var is_ours := func(path): return path.get_file().get_basename() not in PLAYED_ELSEWHERE
	for block in blocks(Page.all_paths().filter(is_ours), "gdscript"):
		load_the_manuals_tunings()
		var code: String = block.replace("res://crypt.jsonc", "res://demos/genre/rooms.jsonc")
		var script := GDScript.new()
		var has_functions := "\nfunc " in code
		script.source_code = CHARACTER % ([code, ""] if has_functions else ["", code.indent("\t")])
		if check_eq(script.reload(), OK, block):
			var snippet = add(script.new())
			check(await snippet.run(), block)
			await frames(2)
			snippet.free()
	for connection in Oomph.knockback.get_connections() + Oomph.emitted.get_connections():
		connection.signal.disconnect(connection.callable)
	for action in ["jump", "attack"]:
		InputMap.erase_action(action)
	DirAccess.remove_absolute("user://oomph_comfort.cfg")

extends OomphTest

const PAGES := ["README.md", "docs/godot.md", "docs/profiles.md"]
const WRAPPER := """extends Node
var enemy: Node = Sprite2D.new()
var player: Node = Sprite2D.new()
var menu: Node = Panel.new()
var next_scene: PackedScene = PackedScene.new()
func run() -> bool:
	for node: Node in [enemy, player, menu, Camera2D.new()]:
		add_child(node)
	next_scene.pack(player)
%s
	return true
"""


func blocks(language: String) -> Array:
	var found := []
	for page in PAGES:
		var text := FileAccess.get_file_as_string(
			ProjectSettings.globalize_path("res://../" + page)
		)
		for block in Array(text.split("```" + language + "\n")).slice(1):
			found.append(block.get_slice("```", 0))
	return found


func test_every_rule_file_in_the_manual_loads():
	for block in blocks("jsonc"):
		write(RULES_PATH, block)
		check(Oomph.load_rules(RULES_PATH), block)


func test_every_script_in_the_manual_runs():
	for block in blocks("gdscript"):
		var died := {"id": "died", "trigger": "enemy_hidden", "effect": []}
		rules({"extends": "shooter", "rules": [died]})
		var script := GDScript.new()
		script.source_code = WRAPPER % block.indent("\t")
		if check_eq(script.reload(), OK, block):
			var snippet = add(script.new())
			check(await snippet.run(), block)
			await frames(2)
			snippet.free()
	for connection in Oomph.knockback.get_connections() + Oomph.emitted.get_connections():
		connection.signal.disconnect(connection.callable)
	DirAccess.remove_absolute("user://oomph_comfort.cfg")

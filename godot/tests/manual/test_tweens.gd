extends OomphTest

const Page = preload("page.gd")
const Recipe = preload("recipe.gd")
const Watcher = preload("watcher.gd")
## The nodes that the table names and the stage lacks.
const ROW := """var color_rect := ColorRect.new()
var particles := CPUParticles2D.new()
var audio := AudioStreamPlayer.new()
func _ready() -> void:
	particles.emitting = false
	for node: Node in [color_rect, particles, audio]:
		add_child(node)
func run() -> void:
	%s
"""

var page = Page.read("docs/from-tweens.md")


## Each has the old code, the effect, and what is said of it.
func rows() -> Array:
	var row := RegEx.create_from_string(r"(?m)^\| [^|]+ \| `([^`]+)`[^|]* \| `([^`]+)`(.*)")
	var table: String = page.section("The table").text
	var found := row.search_all(table).map(func(it): return it.strings.slice(1))
	check_eq(found.size(), table.count("\n| ") - 1, "every row is read")
	return found


func state_of(stage: Node) -> String:
	var values := [Engine.time_scale]
	for name in ["sprite", "enemy", "camera", "label", "color_rect", "particles", "audio"]:
		var node: Node = stage.get(name)
		for property in ClassDB.class_get_property_list(node.get_class()):
			values.append(node.get(property.name))
	return str(values)


## Calls one of a bug's two functions, on a new stage. `scenario` gives what is left afterwards.
func outcome(heading: String, function: String, scenario: Callable):
	var section = page.section(heading)
	rules(section.blocks("jsonc")[0])
	var stage = add(Recipe.stage_with("\n".join(section.blocks("gdscript"))))
	var watcher = add(Watcher.new())
	var left = await scenario.call(stage, Callable(stage, function))
	if function == "after":
		check_eq(watcher.missed(section.text), [])
	watcher.free()
	stage.free()
	return left


func test_the_first_example_plays():
	rules(page.blocks("jsonc")[0])
	var watcher = add(Watcher.new())
	add(Recipe.stage_with(page.blocks("gdscript")[0])).take_hit()
	await frames(3)
	check(watcher.saw("hit_flash"))


func test_the_old_code_of_each_row_changes_something():
	for row in rows():
		var code: String = "var tween := create_tween()\n\t" if "tween" in row[0] else ""
		var stage = add(Recipe.stage_with(ROW % (code + row[0])))
		await frames()
		var before := state_of(stage)
		stage.run()
		await frames(5)
		check(state_of(stage) != before, row[0])
		stage.free()
		Engine.time_scale = 1.0


func test_the_effect_of_each_row_plays():
	var stage = add(Recipe.stage_with(""))
	stage.label.text = "Score: 500"
	stage.label.show()
	for row in rows():
		rules('{ "id": "hit", "trigger": "hit", "effect": %s }' % row[1])
		var watcher = add(Watcher.new())
		check(not watcher.missed(row[1]).is_empty(), "the row names an effect")
		Oomph.fire("hit", stage.label if "label" in row[2] else stage.enemy, {"damage": 12})
		await frames(12)
		check_eq(watcher.missed(row[1]), [], row[1])
		watcher.free()
		Oomph.stop_all()
		await frames(2)


func test_only_the_tween_leaves_the_enemy_red():
	var twice := func(stage, hit):
		for wait in [5, 40]:
			hit.call()
			await frames(wait)
		return stage.sprite.modulate
	check((await outcome("The enemy that stays red", "before", twice)).g < 0.5)
	check_eq(await outcome("The enemy that stays red", "after", twice), Color.WHITE)


func test_only_the_timer_cancels_slow_motion():
	var slowed := func(_stage, hit):
		Engine.time_scale = 0.5
		hit.call()
		await frames(20)
		return Engine.time_scale
	check_eq(await outcome("The hit-stop that cancels slow motion", "before", slowed), 1.0)
	check_eq(await outcome("The hit-stop that cancels slow motion", "after", slowed), 0.5)


func test_only_the_tween_loses_the_offset():
	var ahead := func(stage, hit):
		stage.camera.offset.x = 40
		hit.call()
		await frames(30)
		return stage.camera.offset.x
	check_eq(await outcome("The shake that loses the camera's offset", "before", ahead), 0.0)
	check_eq(await outcome("The shake that loses the camera's offset", "after", ahead), 40.0)

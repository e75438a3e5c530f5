extends OomphTest
## The playground's stage, without its page. `cargo xtask test playground` gives it the catalogue.

const Director = preload("res://demos/playground/director.gd")
const TINT := """{ "id": "a", "trigger": "a",
	"effect": { "type": "tint", "duration_s": 5, "color": "%s" } }"""

static var catalogue = JSON.parse_string(
	FileAccess.get_file_as_string(OS.get_environment("OOMPH_CATALOGUE"))
)

var director
var wish := {}
var news := []
var quiet


func _ready():
	quiet = picture_of(trace())
	director = add(Director.new())
	director.reported.connect(news.append)


func entries(prefix: String) -> Array:
	return catalogue.entries.filter(func(it): return it.id.begins_with(prefix))


func open(id: String, changes := {}):
	var entry = catalogue.entries.filter(func(it): return it.id == id)[0]
	wish = {
		"edition": wish.get("edition", 0) + 1,
		"entry": id,
		"demo": entry.get("demo", ""),
		"original": entry.text,
		"text": entry.text,
		"ids": catalogue.ids + ["a"],
		"transitions": catalogue.transitions,
		"juice": true,
		"autoplay": entry.has("demo"),
		"is_3d": false,
		"style": "",
		"sound": true,
		"calm": false,
		"signal": "",
		"plays": 0,
		"parameters": {},
		"music": false,
	}
	change(changes)


func change(changes: Dictionary):
	wish = wish.merged(changes, true)
	news.clear()
	director.follow(wish)


func edit(text: String):
	change({"text": text, "edition": wish.edition + 1})


## What a step shows, plays or asks for, but for the end of earlier sounds.
func picture_of(line: Dictionary) -> Dictionary:
	for key in ["t", "parameters", "music"]:
		line.erase(key)
	line.commands = line.commands.filter(func(it): return it.type not in ["fade_sound", "stop_sound"])
	return line


func plays_within(count: int) -> bool:
	for frame in count:
		await frames()
		if picture_of(trace()) != quiet:
			return true
	return false


## Ducks and filters take a moment to open.
func settle():
	await frames()
	for frame in 120:
		if picture_of(trace()) == quiet:
			return
		await frames()


func tint():
	await frames(20)
	var targets: Array = trace().targets.values()
	return targets[0].get("tint") if targets else null


func test_every_effect_plays_in_2d_and_3d_and_not_with_the_juice_off():
	for entry in entries("effect/"):
		for is_3d in [false, true]:
			open(entry.id, {"is_3d": is_3d})
			check(news[0].is_loaded and news[0].signals[0] == entry.name, entry.id)
			check_eq(news[0].messages, [], entry.id)
			check(await plays_within(30), entry.id)
		change({"juice": false})
		await settle()
		change({"plays": 1})
		check(not await plays_within(8), entry.id + str(picture_of(trace())))


func test_every_signal_of_every_profile_plays():
	var built_in := {}
	for entry in entries("profile/"):
		Oomph.load_rules(entry.name)
		built_in[entry.name] = Array(Oomph.get_signals())
	for entry in entries("profile/"):
		open(entry.id, {"is_3d": entry.is3d})
		check_eq(news[0].signals, built_in[entry.name], entry.id)
		for chosen in built_in[entry.name]:
			Oomph.stop_all()
			await settle()
			change({"signal": chosen, "plays": wish.plays + 1})
			check(await plays_within(30), "%s %s" % [entry.id, chosen])


func test_a_parameter_is_set_and_is_gone_with_its_profile():
	open("profile/shooter", {"signal": "pickup", "parameters": {"health": 0.1}})
	await frames(120)
	check("vignette" in Oomph.trace_line())
	open("profile/rpg")
	await frames(120)
	check("vignette" not in Oomph.trace_line())


func test_an_edit_plays_and_an_error_leaves_it_in_force():
	open("effect/tint")
	edit(TINT % "#0000ff")
	var blue = await tint()
	edit(TINT % "#ff0000")
	var red = await tint()
	check(blue != null and red != null and blue != red)
	edit(TINT % "no colour")
	check(not news[0].is_loaded and news[0].messages[0].is_error)
	check("edited.jsonc:2:" in news[0].messages[0].text, news[0].messages[0].text)
	change({"juice": false})
	check_eq(await tint(), null)
	change({"juice": true})
	check_eq(await tint(), red)
	check_logged("edited.jsonc:2:", 3)


func test_an_entry_that_opens_with_an_error_plays_its_own_text():
	open("effect/tint", {"text": "{ oops"})
	check_eq(news[0].signals, ["tint"])
	check(await tint() != null)
	check_logged("edited.jsonc:1:")


## Godot leaks what a coroutine holds if its node is freed, so no demo is left in the middle of one.
func test_every_demo_has_a_juice_switch_and_ends_without_quitting():
	get_window().size = Vector2i(640, 360)
	director.set_process(false)
	for entry in entries("demo/"):
		# A demo must not be freed while the frame's signal, which its pilot awaits, is under way.
		open.call_deferred(entry.id)
		await frames()
		check(news[0].is_loaded, entry.id)
		check(await plays_within(600), entry.id)
		change({"juice": false})
		await settle()
		check(not await plays_within(120), entry.id + str(picture_of(trace())))
		# These two are long, and have tests of their own.
		if entry.name not in ["arena", "driving"]:
			for frame in 6000:
				if not director._is_over:
					await frames()
			check(director._is_over, entry.id)
	open("effect/tint")
	check(not get_tree().root.has_node("Pilot") and not Input.is_anything_pressed())


func test_a_demo_that_has_ended_starts_again_with_no_key_held():
	open("demo/driving")
	var first := get_tree().current_scene
	load("res://demos/platformer/autoplay.gd").key(KEY_RIGHT, true)
	await frames(2)
	Director.Launch.quit(first)
	await frames(3)
	check(not is_instance_valid(first) and get_tree().current_scene.name == &"Driving")
	check(not Input.is_physical_key_pressed(KEY_RIGHT))
	open("effect/tint")

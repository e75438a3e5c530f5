extends OomphTest

const TOLD := {"type": "emit", "name": "told"}

var told := []


class Enemy:
	extends Sprite2D
	signal died(score: int)
	signal healed


func _ready():
	Oomph.emitted.connect(func(name, target, payload): told.append([name, target, payload]))


func telling(signal_name: String, name: String) -> String:
	var effect := {"type": "emit", "name": name}
	return JSON.stringify({"id": signal_name, "trigger": signal_name, "effect": effect})


func heard(signal_name: String) -> Array:
	told.clear()
	Oomph.fire(signal_name)
	await frames(1)
	return told.map(func(it): return String(it[0]))


func test_a_saved_file_reloads_and_a_broken_one_keeps_the_last_good_rules():
	rules(telling("hit", "one"))
	write(RULES_PATH, telling("hit", "second"))
	await frames(15)
	check_eq(await heard("hit"), ["second"])
	write(RULES_PATH, '{"id": "hit",\n"trigger": "hit", "efect": []}')
	await frames(30)
	check_logged("test_rules.jsonc:2")
	messages.take("`effect` is missing")
	check_eq(await heard("hit"), ["second"])
	write(RULES_PATH, telling("hit", "mended"))
	await frames(15)
	check_eq(await heard("hit"), ["mended"])


func test_add_rules_lays_a_file_over_and_load_rules_replaces():
	rules(telling("hit", "base") + telling("jump", "base"))
	write("user://more.jsonc", telling("hit", "more"))
	check(Oomph.add_rules("user://more.jsonc"))
	check_eq([await heard("hit"), await heard("jump")], [["more"], ["base"]])
	check(not Oomph.load_rules("user://absent.jsonc"))
	check_logged("there is no such file")
	check(Oomph.load_rules("user://more.jsonc"))
	check_eq(await heard("jump"), [])
	check_logged("no signal `jump`")


func test_a_folder_loads_in_name_order():
	DirAccess.make_dir_absolute("user://folder")
	write("user://folder/b.jsonc", telling("hit", "b"))
	write("user://folder/a.jsonc", telling("hit", "a"))
	check(Oomph.load_rules("user://folder"))
	check_eq(await heard("hit"), ["b"])


func test_watch_fires_a_nodes_signals_with_their_arguments():
	rules(telling("enemy_died", "died"))
	var enemy = add(Enemy.new())
	Oomph.watch(enemy, "enemy_")
	Oomph.watch(enemy, "enemy_")
	enemy.died.emit(50)
	enemy.healed.emit()
	await frames(1)
	check_eq(told, [[&"died", enemy, {"score": 50}]])
	check_logged("emitted `enemy_healed`, which has no rule")
	rules(telling("enemy_healed", "healed"))
	enemy.died.emit(50)
	enemy.healed.emit()
	await frames(1)
	check_eq(told.slice(1), [[&"healed", enemy, {}]])


func test_watch_takes_built_in_signals_and_says_when_none_has_a_rule():
	rules(telling("pressed", "click"))
	var button = add(Button.new())
	Oomph.watch(button)
	button.pressed.emit()
	await frames(1)
	check_eq(told.size(), 1)
	Oomph.watch(add(Enemy.new()), "foe_")
	check_logged("such as `foe_died`")


func test_conditions_see_the_payload_and_the_targets_groups():
	rule(TOLD.merged({"when": {"group": "enemies", "damage": {"at_least": 30}, "on": "metal"}}))
	var enemy = add(Enemy.new())
	var typed: Dictionary[StringName, Variant] = {&"damage": 30, &"on": &"metal"}
	Oomph.fire("hit", enemy, typed)
	enemy.add_to_group("enemies")
	Oomph.fire("hit", enemy, {"damage": 29.5, "on": "metal"})
	Oomph.fire(&"hit", enemy, typed)
	await frames(1)
	check_eq(told.size(), 1)


func test_each_set_up_mistake_gives_one_warning_and_the_game_goes_on():
	var duck := {"type": "audio_duck", "buses": {"Musik": 1}}
	rule([{"type": "hit_flash"}, {"type": "camera_shake"}, duck, TOLD])
	for time in 3:
		Oomph.fire("hit", add(Node2D.new()))
		Oomph.fire("hti")
		await frames(40)
	check_eq(told.size(), 3)
	for advice in ["nothing to flash", "no audio bus `Musik`", "mean `hit`"]:
		check_logged(advice)


func test_a_game_with_only_a_master_bus_is_told_what_to_add():
	var layout := AudioServer.generate_bus_layout()
	AudioServer.bus_count = 1
	rule({"type": "audio_duck"})
	for time in 2:
		Oomph.fire("hit")
		await frames(40)
	check_logged("Add a bus named Music")
	AudioServer.set_bus_layout(layout)


func test_nothing_that_a_game_passes_in_breaks_it():
	Oomph.load_rules("shooter")
	add(Camera2D.new())
	var freed := Sprite2D.new()
	freed.free()
	var outside := MeshInstance3D.new()
	var flat = add(Sprite2D.new(), {"scale": Vector2.ZERO})
	var odd := [
		null, NAN, -INF, 1e300, "text", [1], {}, Vector2.INF, Vector3.ZERO, freed, outside, flat
	]
	for target in odd:
		for value in odd:
			var payload := {"position": value, "direction": value, "score": value, "source": value}
			Oomph.fire("boss_killed", target, payload)
			Oomph.fire("enemy_hit", target, value)
		Oomph.watch(target)
		Oomph.time_scale_of(target)
		Oomph.set_comfort("shake", target)
		await frames(2)
	for number in [NAN, -1.0, INF]:
		Oomph.game_time_scale = number
	for handle in [0, -1, 1 << 62, 7]:
		Oomph.stop(handle)
	outside.free()
	Oomph.stop_all()
	await frames(2)
	check(is_finite(Engine.time_scale))
	check_eq(messages.take().filter(func(entry): return not "Oomph:" in entry), [])
	check_eq(messages.take(), [])

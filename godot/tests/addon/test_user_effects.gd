extends OomphTest
## Scripts of the user's own, `call`, `animate`, and the values of `spawn`.

const LOGGER := """extends OomphEffect
func _start() -> void:
	payload.log.append("start")
	%s
func _update(progress: float) -> void:
	payload.log.append(progress)
	%s
func _stop() -> void:
	payload.log.append("stop")
	%s
"""

static var _written := 0

var _log := []
var _path: String


func declare(code: String, keys := {}, declared := {}) -> void:
	_written += 1
	_path = "user://effect_%d.gd" % _written
	write(_path, code)
	var own := {"script": _path, "duration_s": 0.05, "params": {"amount": 1, "dye": "#ff0000"}}
	var hit := {"id": "hit", "trigger": "hit", "effect": {"type": "own"}.merged(keys)}
	var other := {"id": "other", "trigger": "other", "effect": {"type": "emit", "name": "other"}}
	rules({"effects": {"own": own.merged(declared)}, "rules": [hit, other]})


func fire(target: Node) -> int:
	_log.clear()
	return Oomph.fire("hit", target, {"log": _log, "damage": 7})


func test_a_script_is_started_updated_up_to_1_and_stopped():
	var start := "payload.log.append([target, position, params, payload.damage, strength])"
	declare(LOGGER % [start, "", ""], {"amount": "@signal.damage"})
	var target = add(Node2D.new(), {"position": Vector2(3, 4)})
	await Oomph.wait(fire(target))
	var params := {"amount": 7.0, "dye": Color.RED}
	check_eq(_log.pop_at(1), [target, Vector2(3, 4), params, 7, 1.0])
	check_eq([_log.size(), _log[0], _log[1], _log[4], _log[5]], [6, "start", 0.0, 1.0, "stop"])


func test_it_is_stopped_exactly_once_however_it_ends():
	var ways := {
		"stop": func(_target, handle): Oomph.stop(handle),
		"stop_all": func(_target, _handle): Oomph.stop_all(),
		"free": func(target, _handle): target.free(),
		"queue_free": func(target, _handle): target.queue_free(),
		"reload": func(_target, _handle): Oomph.load_rules(RULES_PATH),
	}
	declare(LOGGER % ["", "target.name = 'Alive'", ""], {"hold": true})
	for way in ways:
		var target = add(Node2D.new())
		var handle := fire(target)
		await frames(2)
		ways[way].call(target, handle)
		await frames(4)
		check_eq([_log.count("stop"), _log.back(), _log.count(1.0)], [1, "stop", 0], way)


func test_whatever_its_methods_do_harms_nothing_else():
	var deeds := [
		"if target: target.free()",
		"Oomph.stop_all()",
		"Oomph.fire('other')",
		"Oomph.load_rules('%s')" % RULES_PATH,
		"params.none.fail()",
	]
	for deed in deeds:
		for method in 3:
			var bodies := ["", "", ""]
			bodies[method] = deed
			declare(LOGGER % bodies)
			fire(add(Node2D.new()))
			await frames(7)
			check_eq([_log.count("start"), _log.count("stop")], [1, 1], "%s in %d" % [deed, method])
			check_eq(messages.take("none").is_empty(), "fail" not in deed, deed)
			check(await Oomph.wait(Oomph.fire("other")), "the rules still run")


func test_a_restart_stops_the_older_run_before_the_newer_one_starts():
	declare(LOGGER % ["", "", ""], {"duration_s": 1}, {"restart": true})
	fire(self)
	await frames(3)
	fire(self)
	await frames(2)
	check_eq(_log.slice(0, 3), ["stop", "start", 0.0])


func test_a_method_that_awaits_goes_on_after_its_run():
	var wait := "await target.get_tree().create_timer(0.2).timeout\n\t"
	declare(LOGGER % [wait + wait + "payload.log.append(weakref(self))", "", ""])
	fire(self)
	await frames(35)
	check_eq([_log[-2], _log[-1].get_ref()], ["stop", null])


func test_an_effect_with_no_code_says_so():
	rules({"effects": {"bare": {}}})
	await frames()
	check_logged("`bare` does nothing in Godot")


func test_a_saved_script_is_reloaded():
	declare(LOGGER % ["payload.log.append('old')", "", ""])
	await Oomph.wait(fire(self))
	write(_path, LOGGER % ["payload.log.append('newer')", "", ""])
	await Oomph.rules_changed
	await frames()
	await Oomph.wait(fire(self))
	check_eq(_log[1], "newer")


func test_a_script_of_another_class_is_reported_once():
	declare("extends Node")
	for time in 2:
		await Oomph.wait(fire(self))
	check_logged("extends OomphEffect")


func hurt(amount, extra, dye: Color):
	_log.append([amount, extra, dye])


func test_call_passes_the_payloads_own_values():
	rule({"type": "call", "method": "hurt", "args": ["@signal.damage", "@signal.list", "#00ff00"]})
	await Oomph.wait(Oomph.fire("hit", self, {"damage": 7, "list": [1, 2]}))
	check_eq(_log, [[7, [1, 2], Color.GREEN]])
	check_eq(typeof(_log[0][0]), TYPE_INT)
	await Oomph.wait(Oomph.fire("hit", self, {"damage": 7}))
	check_logged("the payload has no `list`")
	for case in [["hurt", "does not take these 0"], ["hurts", "no such method"]]:
		rule({"type": "call", "method": case[0]})
		await Oomph.wait(Oomph.fire("hit", self))
		check_logged(case[1])
	check_eq(_log.size(), 1)


func test_animate_restarts_the_clip_of_a_player_or_a_sprite():
	rule({"type": "animate", "clip": "hurt", "speed": 2})
	var body = add(Node2D.new())
	var player = add(AnimationPlayer.new(), {}, add(Node.new(), {}, body))
	player.add_animation_library("", AnimationLibrary.new())
	player.get_animation_library("").add_animation("hurt", Animation.new())
	for time in 2:
		Oomph.fire("hit", body)
		await frames(7)
		check_near(player.current_animation_position, 0.2, 0.04)
	var sprite = add(AnimatedSprite2D.new(), {"sprite_frames": SpriteFrames.new()})
	await Oomph.wait(Oomph.fire("hit", sprite))
	check_logged("with the clip `hurt`")
	sprite.sprite_frames.add_animation("hurt")
	sprite.sprite_frames.add_frame("hurt", PlaceholderTexture2D.new())
	await Oomph.wait(Oomph.fire("hit", sprite))
	check_eq([sprite.animation, sprite.get_playing_speed()], [&"hurt", 2.0])


func test_spawn_sets_its_values_before_the_scene_is_ready():
	var ready := "func _ready() -> void: notes.append([power, modulate.a, scale])"
	write("user://blast.gd", "extends Node2D\nvar notes: Array\nvar power := 0\n" + ready)
	var blast := Node2D.new()
	blast.set_script(load("user://blast.gd"))
	var scene := PackedScene.new()
	scene.pack(blast)
	blast.free()
	ResourceSaver.save(scene, "user://blast.tscn")
	var values := {"notes": "@signal.log", "power": "@signal.damage", "modulate:a": 0.5, "powr": 1}
	values.merge({"scale": 2, "z_index": "abc"})
	rule({"type": "spawn", "scene": "blast.tscn", "duration_s": 0.05, "values": values})
	await Oomph.wait(fire(add(Node2D.new())))
	check_eq(_log, [[7, 0.5, Vector2(2, 2)]])
	var said := "".join(messages.take("cannot set"))
	check("`powr`" in said and "its type is int, and the value's is String" in said, said)


func test_popups_and_banners_are_translated():
	var french := Translation.new()
	french.locale = TranslationServer.get_locale()
	french.add_message("+{damage} gold", "Or : {damage}")
	TranslationServer.add_translation(french)
	rule([{"type": "popup", "text": "+{damage} gold"}, {"type": "banner", "text": "+{damage} gold"}])
	fire(add(Node2D.new()))
	await frames()
	check_eq([trace().popups[0].text, trace().banner.text], ["Or : 7", "Or : 7"])
	TranslationServer.remove_translation(french)

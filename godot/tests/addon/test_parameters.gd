extends OomphTest
## Parameters, as scripts and scenes set them.

const RULES := """{
  "parameters": { "heat": { "default": 0.25, "range": [0, 10] } },
  "rules": [
    { "id": "glow", "trigger": "glow",
      "effect": { "type": "tint", "amount": "@parameter.heat", "hold": true } },
    { "id": "hot", "trigger": { "type": "parameter", "name": "heat", "above": 5 }, "effect": [
      { "type": "emit", "name": "hot" }, { "type": "time_scale", "scale": 0.5, "hold": true }] }
  ]
}"""


class Hero:
	extends Node2D
	var health := 30
	var max_health := 60
	var velocity := Vector2(3, 4)
	var title := "hero"
	var last_breath:
		get:
			Oomph.set_parameter("heat", 1)
			Oomph.clear_parameter("heat")
			queue_free()
			return 2.0


func heat(target: Variant = null) -> float:
	return Oomph.get_parameter("heat", target)


func test_a_targets_own_value_wins_and_goes_with_it():
	rules(RULES)
	var one = add(Sprite2D.new())
	var other = add(Sprite2D.new())
	check_eq(heat(), 0.25, "the default")
	Oomph.set_parameter("heat", 0.5)
	Oomph.set_parameter(&"heat", 1, one)
	Oomph.set_parameter(&"heat", 0.75, one)
	check_eq([heat(), heat(one), heat(other)], [0.5, 0.75, 0.5])
	Oomph.fire("glow", one)
	Oomph.fire("glow", other)
	await frames(12)
	var tints = trace().targets.values().map(func(it): return it.tint.alpha)
	check_eq(tints, [0.75, 0.5], Oomph.trace_line())
	one.free()
	await frames(3)
	check(not trace().has("target_parameters"), Oomph.trace_line())


func test_every_way_of_calling_the_setter_works():
	rules(RULES)
	var untyped = Oomph
	var typed_name := &"heat"
	var typed_value := 2.0
	var nobody: Variant = null
	var no_node: Node = null
	for call in [
		func(): Oomph.set_parameter(typed_name, typed_value),
		func(): Oomph.set_parameter(typed_name, typed_value, nobody),
		func(): Oomph.set_parameter(typed_name, typed_value, no_node),
		func(): untyped.set_parameter("heat", 2),
		func(): Oomph.callv("set_parameter", ["heat", 2.0]),
		func(): Oomph.set_parameter.bind("heat", 2.0).call(),
	]:
		for again in 2:
			Oomph.clear_parameter("heat")
			call.call()
			check_eq(heat(), 2.0)


func test_what_is_wrong_warns_once_and_changes_nothing():
	rules(RULES)
	var gone = add(Sprite2D.new())
	gone.free()
	var untyped = Oomph
	Oomph.set_parameter("heat", 2.0)
	for again in 3:
		for value in [NAN, INF, -INF, "hot", Vector2.ONE, null]:
			untyped.set_parameter(&"heat", value)
		Oomph.set_parameter(&"haet", 1.0)
		for target in [gone, 7, RefCounted.new()]:
			Oomph.set_parameter(&"heat", 1.0, target)
		await frames(1)
	check_eq(heat(), 2.0)
	check_logged("not finite")
	check_logged("Did you mean `heat`")
	check_logged("has been freed")


func test_a_trigger_fires_once_on_its_target_and_holds_until_the_value_leaves():
	rules(RULES)
	var hero = add(Hero.new())
	var heard := []
	Oomph.emitted.connect(func(_name, target, _payload): heard.append(target))
	for frame in 20:
		Oomph.set_parameter("heat", 5.0 + 0.1 * (1 - 2 * (frame % 2)), hero)
		await frames(1)
	check_eq(heard, [hero])
	check_near(Engine.time_scale, 0.5, 1e-9)
	Oomph.set_parameter("heat", 1, hero)
	await frames(20)
	check_eq(Engine.time_scale, 1.0)


func test_a_bound_property_is_followed_until_its_node_goes():
	rules(RULES)
	var hero = add(Hero.new())
	for case in [
		["health", "max_health", 0.5],
		["health", 10, 3.0],
		["velocity", null, 5.0],
		["velocity:x", null, 3.0],
		["visible", null, 1.0],
	]:
		Oomph.bind_parameter("heat", hero, case[0], case[1])
		await frames(1)
		check_eq(heat(), case[2], case[0])
	hero.hide()
	await frames(1)
	check_eq(heat(), 0.0, "followed")
	hero.free()
	await frames(1)
	check_eq(heat(), 0.25, "back at its default")


func test_a_binding_survives_a_wrong_property_and_a_getter_that_meddles():
	rules(RULES)
	var hero = add(Hero.new())
	Oomph.bind_parameter("heat", hero, "title")
	await frames(3)
	check_logged("`title`")
	Oomph.bind_parameter("heat", hero, "health", 0)
	await frames(3)
	check_logged("not finite")
	check_eq(heat(), 0.25)
	Oomph.bind_parameter("heat", hero, "last_breath")
	await frames(3)
	check_eq([is_instance_valid(hero), heat()], [false, 0.25])


func test_a_binding_that_outlives_its_rules_ends_quietly():
	rules(RULES)
	var hero = add(Hero.new())
	Oomph.bind_parameter("heat", hero, "health")
	await frames(1)
	hero.free()
	rules({})
	await frames(2)
	check_logged("no parameter", 0)


func test_the_node_reads_its_parent_or_another_and_survives_saving():
	rules(RULES)
	var hero = add(Hero.new())
	var node = OomphParameter.new()
	node.parameter_name = "heat"
	node.source_property = "health"
	node.divided_by = "max_health"
	var scene := PackedScene.new()
	scene.pack(node)
	node.free()
	node = add(scene.instantiate(), {}, hero)
	await frames(1)
	check_eq(heat(), 0.5)
	node.divided_by = "10"
	node.target = ^".."
	await frames(1)
	check_eq([heat(), heat(hero)], [0.25, 3.0])
	node.free()
	check_eq(heat(hero), 0.25)


func test_a_saved_state_and_a_rollback_bring_values_back():
	rules(RULES)
	Oomph.set_parameter_at(10, "heat", 1)
	await frames(1)
	var state = Oomph.save_state()
	Oomph.set_parameter_at(11, "heat", 9)
	await frames(10)
	check_near(Engine.time_scale, 0.5, 1e-9)
	Oomph.roll_back(11)
	await frames(20)
	check_eq([heat(), Engine.time_scale], [1.0, 1.0], "rolled back")
	Oomph.set_parameter("heat", 9)
	await frames(10)
	Oomph.restore_state(state)
	await frames(2)
	check_eq([heat(), Engine.time_scale], [1.0, 1.0], "restored")

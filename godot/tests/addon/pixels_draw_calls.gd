extends "../harness/stage.gd"
## How many draw calls a crowd of effects adds.


func _crowd(count: int) -> Array:
	var level = add(Node2D.new())
	var picture := texture()
	for at in count:
		sprite({"texture": picture, "position": Vector2(at % 20 * 31 + 25, at / 20 * 30 + 60)}, level)
	return level.get_children()


func _calls() -> int:
	await picture()
	return RenderingServer.get_rendering_info(RenderingServer.RENDERING_INFO_TOTAL_DRAW_CALLS_IN_FRAME)


func _added_by(effect: Dictionary, count: int) -> int:
	rule(effect, {"max_popups": 200, "max_decals": 200})
	var crowd := _crowd(count)
	await frames(5)
	var before := await _calls()
	check(before > 0, "they are counted")
	for each in crowd:
		Oomph.fire("hit", each)
	await frames(2)
	return await _calls() - before


func test_rules_at_rest_add_none():
	_crowd(10)
	await frames(5)
	var before := await _calls()
	rules({"extends": ["arcade", "fps", "platformer", "puzzle", "racing", "rpg", "shooter", "ui"]})
	await frames(10)
	check_eq(await _calls(), before)


func test_200_popups_add_a_few():
	var added := await _added_by({"type": "popup", "text": "12"}, 200)
	check(added in range(1, 5), "they add %d" % added)


func test_200_decals_add_a_few():
	var added := await _added_by({"type": "decal"}, 200)
	check(added in range(1, 5), "they add %d" % added)


func test_200_flashes_at_once_add_none():
	check_eq(await _added_by({"type": "hit_flash", "duration_s": 1}, 200), 0)


## Each age of a flash is a material, and Godot starts a batch at every change of material.
func test_50_staggered_flashes_add_one_for_each_age_and_two_for_each_gap():
	rule({"type": "hit_flash", "duration_s": 0.2})
	var crowd := _crowd(200)
	await frames(5)
	var before := await _calls()
	for case in [{"apart": 1, "most": 6}, {"apart": 4, "most": 100}]:
		for nth in 50:
			Oomph.fire("hit", crowd[1 + nth * case.apart])
			await frames(int(nth % 10 == 9))
		var added := await _calls() - before
		check(added in range(5, case.most + 1), "%d apart, they add %d" % [case.apart, added])
		await frames(15)

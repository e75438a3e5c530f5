extends OomphTest
## What games that were not built for Oomph do.


class Fighter:
	extends Node2D
	var heard := []

	func _input(event):
		heard.append(["input", event.is_pressed()])

	func _unhandled_input(event):
		heard.append(["unhandled", event.is_pressed()])


class Jumper:
	extends RigidBody2D
	var jumps := 0

	func _physics_process(_delta):
		jumps += int(Input.is_action_just_pressed("ui_accept"))


func tap():
	for pressed in [true, false]:
		var key := InputEventKey.new()
		key.keycode = KEY_SPACE
		key.pressed = pressed
		Input.parse_input_event(key)
		await frames(1)


func saved(node: Node) -> String:
	for child in node.get_children():
		child.owner = node
	var packed := PackedScene.new()
	packed.pack(node)
	var path := "user://spawned_%d.tscn" % node.get_instance_id()
	node.free()
	ResourceSaver.save(packed, path)
	return path


func test_a_frozen_fighter_gets_each_event_once_and_its_sounds_go_on():
	rule({"type": "hit_pause", "frames": 10, "scope": "targets"})
	var fighter = add(Fighter.new())
	var voice = add(AudioStreamPlayer.new(), {"stream": AudioStreamGenerator.new()}, fighter)
	voice.play()
	await tap()
	var at_rest = fighter.heard.duplicate()
	Oomph.fire("hit", fighter)
	await frames(2)
	await tap()
	check(not fighter.can_process() and voice.can_process() and not voice.stream_paused)
	await frames(12)
	check_eq([at_rest.size(), fighter.heard], [4, at_rest + at_rest])
	check_eq(voice.process_mode, PROCESS_MODE_INHERIT)
	voice.stop()


func test_a_rigid_body_that_polls_sees_a_press_in_a_hit_pause():
	rule({"type": "hit_pause", "frames": 10})
	var jumper = add(Jumper.new())
	Oomph.fire("hit")
	await frames(3)
	await tap()
	check(jumper.is_physics_processing(), "between ticks it is as the game has it")
	await frames(12)
	check_eq(jumper.jumps, 1)


func test_a_pause_menu_in_a_hit_pause_leaves_the_physics_to_the_tree():
	rule({"type": "hit_pause", "frames": 6})
	var ball = add(RigidBody2D.new(), {"mass": 1})
	Oomph.fire("hit")
	await ticks(3)
	get_tree().paused = true
	await frames(2)
	var height: float = ball.position.y
	await frames(5)
	check_eq(ball.position.y, height)
	get_tree().paused = false
	await frames(20)
	check(ball.position.y > height + 10, "it falls again")


func test_a_component_is_knocked_back_as_its_body_is():
	rule({"type": "knockback"})
	var pushes := []
	var note := func(_target, velocity): pushes.append(velocity)
	Oomph.knockback.connect(note)
	var body = add(CharacterBody3D.new())
	var hero = add(CharacterBody2D.new())
	add(OomphPlatformer2D.new(), {}, hero)
	for target in [body, add(Node.new(), {}, body), add(Node.new(), {}, hero)]:
		Oomph.fire("hit", target, {"direction": Vector3.RIGHT})
	await frames(2)
	Oomph.knockback.disconnect(note)
	check(pushes[1] is Vector3 and pushes[0] == pushes[1], str(pushes))
	check(hero.velocity.x > 50, "the motor beside the component took it")


func test_a_hero_rides_a_lift_through_changes_of_speed():
	var slow := {"type": "time_scale", "scale": 0.3, "duration_s": 0.2}
	rule([{"type": "hit_pause", "frames": 4}, slow])
	for speed in [250.0, -150.0]:
		var bodies := [AnimatableBody2D.new(), CharacterBody2D.new()]
		for at in 2:
			add(CollisionShape2D.new(), {"shape": RectangleShape2D.new()}, bodies[at])
			add(bodies[at], {"position": Vector2(0, -20 * at)})
		add(OomphPlatformer2D.new(), {}, bodies[1])
		var airborne := 0
		for tick in 70:
			await ticks(1)
			var share := clampf((tick - 5) / 20.0, 0, 1)
			bodies[0].position.y += speed * share * get_physics_process_delta_time()
			airborne += int(tick > 30 and not bodies[1].is_on_floor())
			if tick == 30:
				Oomph.fire("hit")
		check_eq(airborne, 0, "at %s" % speed)
		bodies.map(func(it): it.free())


func test_one_shot_emitters_start_unless_their_scene_times_them():
	for is_animated in [false, true]:
		var boom := Node2D.new()
		for kind in [CPUParticles2D, GPUParticles2D]:
			add(kind.new(), {"emitting": false, "one_shot": true}, boom)
		if is_animated:
			var library := AnimationLibrary.new()
			library.add_animation("go", Animation.new())
			var player = add(AnimationPlayer.new(), {}, boom)
			player.add_animation_library("", library)
			player.autoplay = "go"
		boom.add_to_group("booms", true)
		rule({"type": "spawn", "scene": saved(boom)})
		Oomph.fire("hit", add(Node2D.new()))
		await frames(1)
		for emitter in get_tree().get_first_node_in_group("booms").get_children().slice(0, 2):
			check_eq(emitter.emitting, not is_animated)
		Oomph.stop_all()
		await frames(2)


func test_a_handler_of_node_added_may_free_anything():
	var effects := [
		{"type": "camera_lerp"},
		{"type": "popup", "text": "9"},
		{"type": "play_sound", "cue": "hit_light", "positional": true},
		{"type": "spawn", "scene": saved(Node3D.new())},
	]
	for effect in effects:
		for victim in 2:
			rule(effect)
			var level = add(Node3D.new())
			var nodes := [add(Camera3D.new(), {}, level), add(Node3D.new(), {}, level)]
			nodes[1].position = Vector3(1, 0, -5)
			await frames(2)
			var kill := func(_node): _free_if_there(nodes[victim])
			get_tree().node_added.connect(kill)
			var handle := Oomph.fire("hit", nodes[1])
			await frames(8)
			get_tree().node_added.disconnect(kill)
			Oomph.stop_all()
			await frames(1)
			check(not Oomph.is_running(handle))
			level.free()


func _free_if_there(node):
	if is_instance_valid(node):
		node.free()


func test_an_imported_sprite_is_measured_from_its_file():
	rule({"type": "popup", "text": "1", "anchor": "feet", "offset": [0, 0], "motion": "still"})
	var sheet: Texture2D = load("res://demos/gallery/poof.svg")
	var sprite = add(Sprite2D.new(), {"texture": sheet, "hframes": 4})
	var used := sheet.get_image().get_region(Rect2i(0, 0, 64, 64)).get_used_rect()
	Oomph.fire("hit", sprite)
	await frames(2)
	check(used.end.y < 56, "it has a clear margin")
	check_near(trace().popups[0].position[1], used.end.y - 32.0, 0.01)

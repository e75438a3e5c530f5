extends OomphTest
## `OomphTopDown2D` among Godot's own walls.

const Course := preload("course.gd")

var body := CharacterBody2D.new()
var motor := OomphTopDown2D.new()


func _ready():
	rule({"type": "knockback", "strength": 400})
	body.add_child(Course.shape_of(Rect2(-10, -10, 20, 20)))
	body.add_child(motor)
	add_child(body)


func _exit_tree():
	for action in ["ui_accept", "ui_right", "ui_down", "ui_cancel"]:
		Input.action_release(action)


func test_a_ship_has_one_speed_at_once_on_diagonals_too_and_a_focus_speed():
	motor.tuning = "shmup"
	motor.focus_action = "ui_cancel"
	await ticks()
	Input.action_press("ui_right")
	Input.action_press("ui_down")
	await ticks()
	check_near(body.position, Vector2.ONE.normalized() * 4.0, 0.001)
	Input.action_press("ui_cancel")
	await ticks()
	check_near(body.velocity.length(), 100.0, 0.01)


func test_the_dead_zone_is_round():
	motor.tuning = "shmup"
	for tilt in [[0.18, 0.0, false], [0.18, 0.18, true], [0.9, 0.1, true]]:
		Input.action_press("ui_right", tilt[0])
		Input.action_press("ui_down", tilt[1])
		await ticks(2)
		var way := Vector2(tilt[0], tilt[1]).normalized() * float(tilt[2])
		check_near(body.velocity.normalized(), way, 0.001)


func test_a_roll_is_its_length_and_is_safe_for_its_window_at_any_rate():
	for rate in [30, 240, 60]:
		Engine.physics_ticks_per_second = rate
		await ticks(rate / 2)
		var start := body.position
		var safe := 0
		motor.press_roll()
		await ticks()
		while motor.is_rolling():
			safe += int(motor.is_invulnerable())
			await ticks()
		check_near(body.position - start, Vector2(140, 0), 0.1)
		check_eq(safe, rate / 5)


func test_it_slides_round_a_corner_but_not_along_a_wall():
	var wall = add(StaticBody2D.new())
	wall.add_child(Course.shape_of(Rect2(40, 0, 20, 200)))
	motor.move_input = Vector2.RIGHT
	for start in [[-4.0, true], [30.0, false]]:
		body.position = Vector2(0, start[0])
		await ticks(45)
		check_eq(body.position.x > 70, start[1], str(body.position))
	check_near(body.position.y, 30.0, 0.01)


func test_a_knockback_throws_it_against_its_input():
	motor.move_input = Vector2.RIGHT
	await ticks(10)
	var start := body.position.x
	Oomph.fire("hit", body, {"direction": Vector2.LEFT})
	await ticks(9)
	check(body.position.x < start - 25, str(body.position.x - start))
	await ticks(40)
	check_near(body.velocity, Vector2(200, 0), 0.01)


func test_each_mistake_in_setting_up_a_node_names_its_fix():
	InputMap.add_action("made_up")
	var walker = add(CharacterBody3D.new())
	var arm = add(SpringArm3D.new(), {}, walker)
	add(OomphTopDown2D.new())
	add(OomphPlatformer3D.new(), {}, body)
	add(OomphPlatformer3D.new(), {"forward_action": "ahead", "dash_action": "made_up"}, walker)
	add(OomphCamera3D.new(), {"look_up_action": "raise"}, arm)
	add(OomphTopDown2D.new(), {"roll_action": "tumble"}, body)
	await ticks(3)
	check_logged("make it a child of a CharacterBody2D")
	check_logged("make it a child of a CharacterBody3D")
	check_logged("Move it out from under the SpringArm3D")
	check_logged('`third_person` has no dash. Give it `"dash": true`')
	for action in ["ahead", "raise", "tumble"]:
		check_logged("no input action `%s`. Add it under Project Settings" % action)
	InputMap.erase_action("made_up")

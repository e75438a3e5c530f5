extends OomphTest
## The platformer demo, played with real key and gamepad events.

const DEMO := "res://demos/platformer/platformer.tscn"

var demo: Node2D
var hero: CharacterBody2D


func open_demo():
	demo = add(load(DEMO).instantiate())
	hero = demo.hero
	await ticks(10)


func pad(button: JoyButton, down: bool):
	var event := InputEventJoypadButton.new()
	event.button_index = button
	event.pressed = down
	Input.parse_input_event(event)


func stick(value: float):
	tilt(JOY_AXIS_LEFT_X, value)


func click(device: Callable, code: int):
	device.call(code, true)
	await ticks(2)
	device.call(code, false)
	await ticks(2)


func test_the_course_can_be_finished_on_the_keyboard():
	await open_demo()
	var seen := []
	hero.motor.jumped.connect(seen.append)
	hero.struck.connect(func(_area, place): seen.append(place))
	await demo.play_itself()
	check_eq(seen, [&"floor", &"floor", &"coyote", &"floor", &"floor", 1, 2, 3])
	check(hero.position.x > demo.Level.ARENA.x, "the roll passed the brute")


func test_a_gamepad_runs_jumps_and_works_every_switch():
	await open_demo()
	stick(-0.6)
	await ticks(10)
	check_near(hero.velocity.x, -130.0, 0.1)
	stick(0.0)
	await click(pad, JOY_BUTTON_A)
	check(hero.velocity.y < 0)
	for aid in demo.switches.AIDS:
		await click(pad, JOY_BUTTON_RIGHT_SHOULDER)
		check(hero.motor.get(aid))
		await click(pad, JOY_BUTTON_Y)
		check_eq(hero.motor.get(aid), false)
	for code in [KEY_1, KEY_7, KEY_8]:
		await click(demo.Autoplay.key, code)
	check_eq(
		[hero.motor.coyote_time, demo.camera.tuning, hero.motor.tuning], [true, "rigid", "tight"]
	)


func test_a_fall_returns_to_the_checkpoint():
	await open_demo()
	hero.position = Vector2(680, 0)
	await ticks(5)
	hero.position = Vector2(880, 100)
	await ticks(90)
	check_near(hero.position, Vector2(680, 0), 0.2)

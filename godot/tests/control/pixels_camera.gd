extends OomphTest
## The follow camera in real pictures: against the renderer's own interpolation, and under effects.

const Course := preload("course.gd")

const MIDDLE := Vector2(320, 180)

var course
var camera: OomphCamera2D


func follow_a_white_square(effect := {"type": "camera_kick"}):
	var rigid := {"window": [0, 0], "smoothing": 1, "look_ahead": 0}
	rules({"cameras": {"default": rigid}, "rules": {"id": "a", "trigger": "hit", "effect": effect}})
	course = add(Course.new())
	course.ground()
	var corners := [Vector2(-4, -4), Vector2(4, -4), Vector2(4, 4), Vector2(-4, 4)]
	add(Polygon2D.new(), {"polygon": corners}, course.body)
	camera = add(OomphCamera2D.new(), {"target": course.body})
	await course.stand()
	await frames()


## Where the square is on the screen.
func square() -> Vector2:
	var image := await picture()
	var sum := Vector2.ZERO
	var count := 0
	for y in range(160, 200):
		for x in range(200, 440):
			if image.get_pixel(x, y).r > 0.9:
				sum += Vector2(x + 0.5, y + 0.5)
				count += 1
	return sum / count


func test_a_running_body_keeps_its_pixel_between_ticks():
	Engine.physics_ticks_per_second = 25
	await follow_a_white_square()
	course.motor.run_input = 1.0
	for interpolated in [false, true]:
		get_tree().physics_interpolation = interpolated
		await frames(6)
		for frame in 8:
			check_near(await square(), MIDDLE, 0.1)


func test_a_kick_moves_the_picture_and_not_the_follow():
	await follow_a_white_square({"type": "camera_kick", "distance": 12, "direction": [1, 0]})
	course.motor.run_input = 1.0
	Oomph.fire("hit")
	var furthest := 0.0
	for frame in 6:
		furthest = maxf(furthest, (await square()).distance_to(MIDDLE))
		check_near(camera.get_screen_center_position(), course.body.position, 5.0)
	check_near(furthest, 12.0, 2.0)
	await frames(30)
	check_near(await square(), MIDDLE, 0.1)


func test_a_lerp_comes_back_to_where_the_target_has_gone():
	await follow_a_white_square({"type": "camera_lerp", "in_s": 0.1, "out_s": 0.1, "frames": 24})
	Oomph.fire("hit", null, {"position": Vector2(80, 0)})
	await frames(10)
	check_near(await square(), MIDDLE - Vector2(80, 0), 1.0)
	course.motor.run_input = 1.0
	await frames(20)
	check_near(await square(), MIDDLE, 0.1)
	check_eq(get_viewport().get_camera_2d(), camera)

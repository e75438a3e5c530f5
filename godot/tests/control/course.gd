extends Node2D
## A body 20 px square with a motor, and blocks to move among. Its origin is at its feet.

var body := CharacterBody2D.new()
var motor := OomphPlatformer2D.new()
var jumps := []
var landings := []
var highest := -INF


func _init():
	body.add_child(shape_of(Rect2(-10, -20, 20, 20)))
	body.add_child(motor)
	motor.jumped.connect(jumps.append)
	motor.landed.connect(landings.append)
	add_child(body)


func _exit_tree():
	for action in ["ui_accept", "ui_left", "ui_right", "ui_up", "ui_down"]:
		Input.action_release(action)


static func shape_of(rect: Rect2) -> CollisionShape2D:
	var shape := CollisionShape2D.new()
	shape.shape = RectangleShape2D.new()
	shape.shape.size = rect.size
	shape.position = rect.get_center()
	return shape


func block(rect: Rect2, solid: StaticBody2D = StaticBody2D.new()) -> StaticBody2D:
	solid.add_child(shape_of(rect))
	add_child(solid)
	return solid


func ground() -> StaticBody2D:
	return block(Rect2(-4000, 0, 8000, 100))


func hill(points: Array):
	var solid := StaticBody2D.new()
	var outline := CollisionPolygon2D.new()
	outline.polygon = points
	solid.add_child(outline)
	add_child(solid)


## Returns just before a tick, so that input given next is seen by that tick.
func ticks(count := 1):
	for _tick in count:
		await get_tree().physics_frame
		highest = maxf(highest, -body.position.y)


## Returns how many ticks passed before the condition held.
func until(condition: Callable) -> int:
	for count in 5000:
		if condition.call():
			return count
		await ticks()
	push_error("it never happened")
	return -1


## Puts the body on the floor below a point, at rest, and forgets what came before.
func stand(at := Vector2.ZERO):
	await ticks()
	body.position = at + Vector2.UP
	motor.reset()
	await ticks(3)
	await until(body.is_on_floor)
	await ticks(2)
	jumps.clear()
	landings.clear()
	highest = -INF


## Holds the button for a whole jump, and returns its height.
func full_jump() -> float:
	var start := body.position.y
	var landed := landings.size()
	Input.action_press("ui_accept")
	await until(func(): return landings.size() > landed)
	Input.action_release("ui_accept")
	return highest + start


## Holds the button for one tick.
func tap():
	Input.action_press("ui_accept")
	await ticks()
	Input.action_release("ui_accept")

extends Node3D
## A body 1.8 m tall with a motor, on a floor. Its origin is in its middle, as most games have it.

var body := CharacterBody3D.new()
var motor := OomphPlatformer3D.new()
var landings := []


func _init(shape: Shape3D = null):
	var hull := CollisionShape3D.new()
	hull.shape = shape if shape else CapsuleShape3D.new()
	if not shape:
		hull.shape.radius = 0.4
		hull.shape.height = 1.8
	body.add_child(hull)
	body.add_child(motor)
	body.position.y = 0.9
	motor.landed.connect(landings.append)
	add_child(body)
	block(AABB(Vector3(-100, -1, -100), Vector3(200, 1, 200)))


func block(box: AABB, solid: PhysicsBody3D = StaticBody3D.new()) -> PhysicsBody3D:
	var shape := CollisionShape3D.new()
	shape.shape = BoxShape3D.new()
	shape.shape.size = box.size
	solid.position = box.get_center()
	solid.add_child(shape)
	add_child(solid)
	return solid


## Six steps up along x from 1, a landing, and six down again.
func stairs(rise: float, run: float):
	for step in 6:
		var size := Vector3((14 - 2 * step) * run, rise, 4)
		block(AABB(Vector3(1 + step * run, step * rise, -2), size))


func feet() -> float:
	return body.position.y - 0.9

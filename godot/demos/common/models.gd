extends RefCounted
## The things of the 3D demos, put together from Godot's own shapes. Figures face along +x.

const INK := Color("14121f")
const STEEL := Color("d5deec")
const GOLD := Color("ffc933")
const CREAM := Color("ffe9b0")
const WOOD := Color("9c6238")


## Its origin is in its middle, 0.7 m above its feet.
static func knight() -> Node3D:
	const BLUE := Color("3db7ff")
	var it := Node3D.new()
	for side: float in [-1.0, 1.0]:
		box(it, Color("27548f"), Vector3(0.3, 0.3, 0.2), Vector3(0.03, -0.55, 0.15 * side))
		ball(it, STEEL, Vector3.ONE * 0.28, Vector3(0, 0.08, 0.33 * side))
	cone(it, BLUE, Vector3(0.26, 0.33, 0.56), Vector3(0, -0.15, 0))
	cone(it, WOOD, Vector3(0.33, 0.34, 0.08), Vector3(0, -0.28, 0))
	ball(it, STEEL, Vector3(0.58, 0.56, 0.56), Vector3(0, 0.4, 0))
	box(it, INK, Vector3(0.2, 0.09, 0.4), Vector3(0.19, 0.41, 0))
	ball(it, Color("ff4f7b"), Vector3(0.5, 0.22, 0.12), Vector3(-0.12, 0.7, 0)).rotation.z = 0.5
	box(it, STEEL, Vector3(0.8, 0.13, 0.04), Vector3(0.72, -0.1, 0.33))
	box(it, GOLD, Vector3(0.07, 0.32, 0.08), Vector3(0.3, -0.1, 0.33))
	ball(it, Color("ff4f7b"), Vector3(0.12, 0.6, 0.5), Vector3(0.25, -0.12, -0.34))
	return it


## Its origin is in its middle, 0.75 m above its feet.
static func brute() -> Node3D:
	const RED := Color("e5484d")
	const DARK := Color("8f2a3c")
	var it := Node3D.new()
	ball(it, RED, Vector3(1.15, 1.2, 1.25), Vector3(0, 0.03, 0))
	ball(it, Color("ff9d8a"), Vector3(0.6, 0.55, 0.75), Vector3(0.26, -0.22, 0))
	box(it, INK, Vector3(0.14, 0.12, 0.5), Vector3(0.51, -0.03, 0))
	for side: float in [-1.0, 1.0]:
		box(it, DARK, Vector3(0.42, 0.26, 0.3), Vector3(0.06, -0.62, 0.3 * side))
		ball(it, DARK, Vector3(0.36, 0.52, 0.32), Vector3(0.1, -0.15, 0.68 * side))
		ball(it, Color.WHITE, Vector3.ONE * 0.26, Vector3(0.43, 0.24, 0.2 * side))
		ball(it, INK, Vector3.ONE * 0.11, Vector3(0.54, 0.23, 0.19 * side))
		cone(it, Color.WHITE, Vector3(0, 0.06, 0.16), Vector3(0.57, 0.02, 0.16 * side))
		var horn := cone(it, CREAM, Vector3(0, 0.13, 0.45), Vector3(0.05, 0.68, 0.4 * side))
		horn.rotation.x = 0.5 * side
	return it


## A sky's colour, and a sun with shadows that reach this far.
static func light(parent: Node, is_day: bool, reach: float) -> void:
	var world := WorldEnvironment.new()
	world.environment = Environment.new()
	world.environment.background_mode = Environment.BG_COLOR
	world.environment.background_color = Color("cdeaff" if is_day else "2a2447")
	world.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	world.environment.ambient_light_color = Color("9aa2b4" if is_day else "7d78ad")
	parent.add_child(world)
	var sun := DirectionalLight3D.new()
	sun.rotation_degrees = Vector3(-50, -30, 0)
	sun.light_energy = 0.3 if is_day else 0.45
	sun.shadow_enabled = true
	sun.directional_shadow_mode = DirectionalLight3D.SHADOW_ORTHOGONAL
	sun.directional_shadow_max_distance = reach
	parent.add_child(sun)


static func pine(parent: Node, at: Vector3, height: float) -> void:
	cone(parent, WOOD, Vector3(0.12, 0.16, 1.0), at + Vector3.UP * 0.5)
	for tier: int in 3:
		var size := Vector3(0, 0.34 - 0.08 * tier, 0.42) * height
		var green := Color("2f8f5b").lightened(0.08 * tier)
		cone(parent, green, size, at + Vector3.UP * height * (0.4 + 0.22 * tier))


static func crate(parent: Node, at: Vector3, turn: float) -> void:
	var it := solid(parent, Color("c98f52"), Vector3.ONE * 0.8, at + Vector3.UP * 0.4)
	it.rotation.y = turn
	for height: float in [-0.35, 0.35]:
		box(it, WOOD, Vector3(0.85, 0.12, 0.85), Vector3.UP * height)
	box(it, WOOD, Vector3(1.0, 0.11, 0.83), Vector3.ZERO).rotation.z = PI / 4.0


## A box that debris bounces off.
static func solid(parent: Node, color: Color, size: Vector3, at: Vector3) -> StaticBody3D:
	var body := StaticBody3D.new()
	var shape := CollisionShape3D.new()
	var block := BoxShape3D.new()
	block.size = size
	shape.shape = block
	body.position = at
	body.add_child(shape)
	box(body, color, size, Vector3.ZERO)
	parent.add_child(body)
	return body


static func box(parent: Node, color: Color, size: Vector3, at: Vector3) -> MeshInstance3D:
	var mesh := BoxMesh.new()
	mesh.size = size
	return _add(parent, color, mesh, at)


static func ball(parent: Node, color: Color, size: Vector3, at: Vector3) -> MeshInstance3D:
	var mesh := SphereMesh.new()
	mesh.radial_segments = 14
	mesh.rings = 7
	var it := _add(parent, color, mesh, at)
	it.scale = size
	return it


## `size` is the radius at the top, that at the bottom, and the height.
static func cone(parent: Node, color: Color, size: Vector3, at: Vector3) -> MeshInstance3D:
	var mesh := CylinderMesh.new()
	mesh.top_radius = size.x
	mesh.bottom_radius = size.y
	mesh.height = size.z
	mesh.radial_segments = 10
	mesh.rings = 0
	return _add(parent, color, mesh, at)


static func _add(parent: Node, color: Color, mesh: PrimitiveMesh, at: Vector3) -> MeshInstance3D:
	var material := StandardMaterial3D.new()
	material.albedo_color = color
	mesh.material = material
	var instance := MeshInstance3D.new()
	instance.mesh = mesh
	instance.position = at
	parent.add_child(instance)
	return instance

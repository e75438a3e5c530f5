extends Node3D
## The same yard in 3D, made of an ordinary camera and meshes.

const PIXELS_PER_METRE := 32.0

var hero := _figure(Color("3db7ff"), 0.42, 1.0)
var dummy := _figure(Color("e5484d"), 0.62, -1.0)
var _dummy_home := dummy.position


func _ready() -> void:
	var world := WorldEnvironment.new()
	world.environment = Environment.new()
	world.environment.background_mode = Environment.BG_COLOR
	world.environment.background_color = Color("2a2447")
	world.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	world.environment.ambient_light_color = Color("8a84b8")
	add_child(world)
	var moon := DirectionalLight3D.new()
	moon.rotation_degrees = Vector3(-50, -25, 0)
	moon.light_energy = 0.8
	add_child(moon)
	_box(self, Color("575178"), Vector3(60, 1, 16), Vector3(0, -0.5, 2))
	for post: int in range(-6, 7):
		_box(self, Color("6f6a91"), Vector3(0.5, 2.6, 0.5), Vector3(post * 2.6 + 1.3, 1.3, -5))
	_box(hero, Color("e8eef7"), Vector3(0.7, 0.12, 0.05), Vector3(0.7, -0.1, 0.2))
	add_child(hero)
	add_child(dummy)
	var camera := Camera3D.new()
	camera.fov = 45.0
	add_child(camera)
	camera.look_at_from_position(Vector3(-0.4, 3.0, 8.5), Vector3(-0.4, 1.2, 0))


func place_hero(x: float) -> void:
	hero.position.x = x / PIXELS_PER_METRE


func place_dummy(shift: Vector2) -> void:
	dummy.position = _dummy_home + Vector3(shift.x, -shift.y, 0) / PIXELS_PER_METRE


func _figure(color: Color, radius: float, facing: float) -> Node3D:
	var figure := Node3D.new()
	var body := CapsuleMesh.new()
	body.radius = radius
	body.height = radius + 0.95
	body.radial_segments = 20
	figure.position.y = body.height / 2.0
	_mesh(figure, color, body, Vector3.ZERO)
	for turn: float in [0.25, 0.7]:
		var eye := Vector3(sin(turn) * facing * radius, 0.22, cos(turn) * radius * 0.96)
		_box(figure, Color("14121f"), Vector3(0.09, 0.2, 0.09), eye)
	return figure


func _box(parent: Node, color: Color, size: Vector3, at: Vector3) -> void:
	var box := BoxMesh.new()
	box.size = size
	_mesh(parent, color, box, at)


func _mesh(parent: Node, color: Color, mesh: PrimitiveMesh, at: Vector3) -> void:
	var material := StandardMaterial3D.new()
	material.albedo_color = color
	mesh.material = material
	var instance := MeshInstance3D.new()
	instance.mesh = mesh
	instance.position = at
	parent.add_child(instance)

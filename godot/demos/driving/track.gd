extends Node3D
## A winding circuit at dusk. A place on it is metres along, and metres to the right of the middle.

const Shapes = preload("shapes.gd")
const HALF_WIDTH := 7.0
const STRIPE := 4.0
const RADIUS := 100.0

var length: float
var _line := Curve3D.new()


func _init() -> void:
	for index in 241:
		var angle := TAU * index / 240.0
		var radius := RADIUS * (1.0 + 0.16 * sin(3.0 * angle))
		_line.add_point(Vector3(cos(angle), 0, sin(angle)) * radius)
	length = _line.get_baked_length()
	_build_sky()
	_build_road()
	_build_scenery()


## Its -Z points along the road.
func at(along: float, across := 0.0, height := 0.0) -> Transform3D:
	var way := _point(along + 3.0) - _point(along - 3.0)
	var middle := Transform3D(Basis.looking_at(way), _point(along))
	return middle.translated_local(Vector3(across, height, 0))


## Radians of right turn for each metre.
func bend(along: float) -> float:
	return at(along + 2.0).basis.z.signed_angle_to(at(along - 2.0).basis.z, Vector3.UP) / 4.0


func _point(along: float) -> Vector3:
	return _line.sample_baked(fposmod(along, length))


func _build_sky() -> void:
	var sky := ProceduralSkyMaterial.new()
	sky.sky_top_color = Color("27336e")
	sky.sky_horizon_color = Color("f2a56f")
	sky.ground_horizon_color = sky.sky_horizon_color
	var world := WorldEnvironment.new()
	world.environment = Environment.new()
	world.environment.background_mode = Environment.BG_SKY
	world.environment.sky = Sky.new()
	world.environment.sky.sky_material = sky
	world.environment.sky.radiance_size = Sky.RADIANCE_SIZE_32
	world.environment.reflected_light_source = Environment.REFLECTION_SOURCE_DISABLED
	world.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	world.environment.ambient_light_color = Color("9a92bd")
	add_child(world)
	var sun := DirectionalLight3D.new()
	sun.rotation_degrees = Vector3(-40, 150, 0)
	sun.light_color = Color("ffd9b0")
	add_child(sun)
	var ground := Transform3D(Basis(), Vector3(0, -0.6, 0))
	Shapes.place(self, Shapes.box(Color("35604a"), Vector3(1600, 1, 1600)), ground)


func _build_road() -> void:
	var road := SurfaceTool.new()
	road.begin(Mesh.PRIMITIVE_TRIANGLES)
	road.set_normal(Vector3.UP)
	var count := 2 * roundi(length / STRIPE / 2.0)
	for index in count:
		var ends := Vector2(index, index + 1) * length / count
		var is_odd := index % 2 == 1
		var tar := Color("3a3b4a" if is_odd else "3f4050")
		var kerb := Color("e8e4ee" if is_odd else "d8434a")
		_add_strip(road, ends, Vector2(-0.15, 0.15), Color("e8e4ee") if is_odd else tar)
		for side: float in [-1.0, 1.0]:
			_add_strip(road, ends, Vector2(0.15, HALF_WIDTH - 1.0) * side, tar)
			_add_strip(road, ends, Vector2(HALF_WIDTH - 1.0, HALF_WIDTH) * side, kerb)
	var material := Shapes.paint(Color.WHITE)
	material.vertex_color_use_as_albedo = true
	material.vertex_color_is_srgb = true
	road.set_material(material)
	Shapes.place(self, road.commit(), Transform3D())


func _add_strip(road: SurfaceTool, ends: Vector2, sides: Vector2, color: Color) -> void:
	var left := minf(sides.x, sides.y)
	var right := maxf(sides.x, sides.y)
	road.set_color(color)
	for corner: int in [0, 2, 3, 0, 3, 1]:
		road.add_vertex(at(ends[corner >> 1], right if corner & 1 else left).origin)


func _build_scenery() -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 4
	var rails: Array[Transform3D] = []
	var trees: Array[Transform3D] = []
	for along in range(0, int(length), 5):
		for side: float in [-1.0, 1.0]:
			rails.append(at(along, side * (HALF_WIDTH + 0.3), 0.3))
			var size := random.randf_range(0.7, 1.5)
			var tree := at(along, side * random.randf_range(12.0, 30.0), 3.4 * size)
			if random.randf() < 0.5:
				trees.append(tree.scaled_local(Vector3.ONE * size))
	Shapes.scatter(self, Shapes.box(Color("b9bdd0"), Vector3(0.3, 0.7, 4.0)), rails)
	Shapes.scatter(self, Shapes.cone(Color("23503f"), 0.0, 2.2, 7.0), trees)
	var hills: Array[Transform3D] = []
	for index in 22:
		var size := Basis.from_scale(Vector3(1, random.randf_range(0.4, 1.1), 1))
		hills.append(Transform3D(size, Vector3.RIGHT.rotated(Vector3.UP, index * TAU / 22.0) * 520.0))
	Shapes.scatter(self, Shapes.cone(Color("5b4d7d"), 0.0, 190.0, 160.0), hills)
	var gate := Color("ffd166")
	Shapes.place(self, Shapes.box(gate, Vector3(2 * HALF_WIDTH + 2, 1.2, 0.5)), at(0, 0, 6.5))
	for side: float in [-1.0, 1.0]:
		Shapes.place(self, Shapes.box(gate, Vector3(0.5, 6, 0.5)), at(0, side * (HALF_WIDTH + 0.8), 3))

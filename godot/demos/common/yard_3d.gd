extends Node3D
## The same yard in 3D: a walled court with a ramp, made of an ordinary camera, meshes and bodies.

const Models = preload("models.gd")

const PIXELS_PER_METRE := 32.0

var is_day := false
var hero := Models.knight()
var dummy := Models.brute()


func _ready() -> void:
	Models.light(self, is_day, 18.0)
	_build_court()
	_build_wall()
	for tree: int in 9:
		var at := Vector3(tree * 2.5 - 10.5, 0, -6.0 - tree * 7 % 3)
		Models.pine(self, at, 3.2 + tree * 5 % 3 * 0.5)
	hero.position.y = 0.7
	hero.rotation.y = -0.35
	dummy.rotation.y = PI + 0.75
	place_dummy(Vector2.ZERO)
	add_child(hero)
	add_child(dummy)
	var camera := Camera3D.new()
	camera.fov = 45.0
	add_child(camera)
	camera.look_at_from_position(Vector3(-0.4, 3.0, 8.5), Vector3(-0.4, 1.2, 0))


func place_hero(x: float) -> void:
	hero.position.x = x / PIXELS_PER_METRE


func place_dummy(shift: Vector2) -> void:
	dummy.position = Vector3.UP * 0.75 + Vector3(shift.x, -shift.y, 0) / PIXELS_PER_METRE


func _build_court() -> void:
	var paving := Color("c4b391" if is_day else "5d5680")
	var grass := Color("8fbf6a" if is_day else "39555e")
	Models.solid(self, grass, Vector3(60, 1, 30), Vector3(0, -0.54, -4))
	Models.solid(self, paving.darkened(0.2), Vector3(13.2, 1, 8.4), Vector3(0, -0.505, 0.6))
	for tile: int in 11 * 7:
		var at := Vector3(tile % 11 * 1.2 - 6.0, -0.05, floori(tile / 11.0) * 1.2 - 3.0)
		Models.box(self, paving.darkened(tile * 7 % 4 * 0.025), Vector3(1.14, 0.1, 1.14), at)
	var ramp := Models.solid(self, paving, Vector3(3.2, 0.8, 2.6), Vector3(4.2, 0.06, -1.2))
	ramp.rotation.z = 0.3
	Models.solid(self, paving, Vector3(3, 0.92, 2.6), Vector3(7.1, 0.46, -1.2))
	Models.crate(self, Vector3(-5.2, 0, -2.4), 0.2)
	Models.crate(self, Vector3(-4.2, 0, -2.6), -0.15)
	Models.crate(self, Vector3(-4.8, 0.8, -2.5), 0.5)


func _build_wall() -> void:
	var stone := Color("b5aca6" if is_day else "6f6a91")
	Models.solid(self, stone, Vector3(22, 1.3, 0.6), Vector3(0, 0.65, -3.9))
	for merlon: int in range(-9, 10):
		Models.box(self, stone, Vector3(0.6, 0.35, 0.6), Vector3(merlon * 1.15, 1.47, -3.9))
	for x: float in [-6.3, -2.3, 2.3, 6.3]:
		Models.solid(self, stone.darkened(0.12), Vector3(0.9, 2.4, 0.9), Vector3(x, 1.2, -3.7))
		Models.cone(self, Color("4a5aa8"), Vector3(0, 0.8, 0.8), Vector3(x, 2.8, -3.7))
		Models.box(self, Color("ff4f7b"), Vector3(0.45, 1.0, 0.04), Vector3(x, 1.6, -3.23))

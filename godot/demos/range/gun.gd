extends Node3D
## A rifle that hangs under the camera. It hits what is in the middle of the view.

signal struck(body: Node3D, point: Vector3, direction: Vector3)

const Models := preload("../common/models.gd")
const MUZZLE := Vector3(0, 0.015, -0.42)
const RELOAD_S := 0.13

var _reload_s := 0.0


func _ready() -> void:
	const IRON := Color("4a5268")
	position = Vector3(0.2, -0.19, -0.42)
	Models.box(self, IRON, Vector3(0.06, 0.08, 0.34), Vector3(0, 0, -0.03))
	Models.box(self, Models.WOOD, Vector3(0.07, 0.05, 0.16), Vector3(0, -0.02, -0.2))
	Models.box(self, Models.WOOD, Vector3(0.045, 0.12, 0.06), Vector3(0, -0.08, 0.08))
	Models.box(self, Models.GOLD, Vector3(0.01, 0.025, 0.015), Vector3(0, 0.04, -0.37))
	var barrel := Models.cone(self, Models.STEEL, Vector3(0.016, 0.016, 0.24), MUZZLE * 0.7)
	barrel.rotation.x = PI / 2.0
	Oomph.fire("weapon_drawn", self)


func _physics_process(delta: float) -> void:
	_reload_s -= delta
	var is_aiming := Input.mouse_mode == Input.MOUSE_MODE_CAPTURED
	var clicks := is_aiming and Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT)
	if _reload_s <= 0.0 and (clicks or Input.is_action_pressed(&"act")):
		_reload_s = RELOAD_S
		_shoot(get_parent_node_3d().global_position, -global_basis.z)


func _shoot(from: Vector3, aim: Vector3) -> void:
	Oomph.fire("weapon_fired", self, {"position": to_global(MUZZLE), "direction": aim})
	var ray := PhysicsRayQueryParameters3D.create(from, from + aim * 100.0)
	var hit := get_world_3d().direct_space_state.intersect_ray(ray)
	if hit:
		struck.emit(hit.collider, hit.position, aim)

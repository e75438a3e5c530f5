extends RefCounted
## Turns the stage into a 3D one, seen through the eyes of its `body`.


static func build(stage: Node2D):
	for node in [stage.get_node("Scenery"), stage.player, stage.enemy]:
		node.hide()
	stage.camera.enabled = false
	stage.body.show()
	var eyes := Camera3D.new()
	eyes.position.y = 1.6
	eyes.fov = 60
	eyes.environment = Environment.new()
	eyes.environment.background_mode = Environment.BG_COLOR
	eyes.environment.background_color = Color("#3a4466")
	stage.body.add_child(eyes)
	stage.rifle.reparent(eyes, false)
	_box(stage.rifle, Vector3(0.3, -0.26, -0.7), Vector3(0.08, 0.08, 0.6), "#c0cbdc")
	var grip := _box(MeshInstance3D.new(), Vector3(0, -0.1, 0.1), Vector3(0.07, 0.16, 0.1), "#8b9bb4")
	stage.rifle.add_child(grip)
	stage.add_child(_box(MeshInstance3D.new(), Vector3.DOWN, Vector3(200, 2, 200), "#262b44"))
	for at in 8:
		var place := Vector3(5 if at % 2 else -3, 1.5, -6 - at * 3)
		stage.add_child(_box(MeshInstance3D.new(), place, Vector3(1, 3, 1), "#5a6988"))


static func _box(node: MeshInstance3D, at: Vector3, size: Vector3, color: String) -> Node3D:
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.albedo_color = Color(color)
	node.mesh = BoxMesh.new()
	node.mesh.size = size
	node.mesh.material = material
	node.position = at
	return node

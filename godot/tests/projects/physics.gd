extends SceneTree
## Runs the same rigs calmly, through hit-pauses, and through slow motions. It prints how far they
## end from where they calmly do, and their top speeds, at the same time of the game's.

const TICKS := 150
const EFFECTS := {
	"pause": {"type": "hit_pause", "frames": 5},
	"half": {"type": "time_scale", "scale": 0.5, "duration_s": 0.2},
	"slow": {"type": "time_scale", "scale": 0.2, "duration_s": 0.2},
	"crawl": {"type": "time_scale", "scale": 0.01, "duration_s": 0.4},
	"stop": {"type": "time_scale", "scale": 0, "duration_s": 0.6, "in_s": 0.2, "out_s": 0.2},
}


class Rocket:
	extends RigidBody3D

	func _physics_process(_delta):
		apply_central_force(Vector3.RIGHT * 3)


func _initialize():
	var rules := []
	for name in EFFECTS:
		rules.append({"id": name, "trigger": name, "effect": EFFECTS[name]})
	FileAccess.open("user://rules.jsonc", FileAccess.WRITE).store_string(JSON.stringify(rules))
	Oomph.load_rules("user://rules.jsonc")
	await process_frame
	for rig in ["chain", "rope", "stack", "rocket"]:
		var calm := await _run(rig, "")
		for name in EFFECTS:
			var hit := await _run(rig, name)
			var gap := 0.0
			for at in calm.ends.size():
				gap = maxf(gap, (calm.ends[at] - hit.ends[at]).length())
			print("rig %s %s %f %f %f" % [rig, name, gap, calm.fastest, hit.fastest])
	quit()


func _run(rig: String, signal_name: String) -> Dictionary:
	var level := SubViewport.new()
	level.own_world_3d = true
	root.add_child(level)
	var bodies: Array = call("_" + rig, level)
	# In metres, at 100 pixels to one.
	var unit := 0.01 if bodies[0] is Node2D else 1.0
	var fastest := 0.0
	var ticks := 0.0
	var next_hit := 20.0
	while ticks < TICKS - 0.5:
		await physics_frame
		var share := root.get_physics_process_delta_time() * 60
		ticks += share if share > 0.001 else 0.0
		for body in bodies:
			fastest = maxf(fastest, body.linear_velocity.length() * unit)
		if signal_name and ticks >= next_hit and ticks < TICKS - 40:
			Oomph.fire(signal_name)
			next_hit += 30
	var ends := bodies.map(func(body): return body.position * unit)
	await process_frame
	level.free()
	return {"ends": ends, "fastest": fastest}


func _add(node: Node, parent: Node, properties := {}) -> Node:
	for property in properties:
		node.set(property, properties[property])
	parent.add_child(node)
	return node


func _solid(body: Node, shape: Resource, level: Node, position) -> Node:
	_add(
		CollisionShape2D.new() if body is Node2D else CollisionShape3D.new(), body, {"shape": shape}
	)
	return _add(body, level, {"position": position})


func _chain(level: Node) -> Array:
	var links := [_add(StaticBody3D.new(), level)]
	var ball := SphereShape3D.new()
	ball.radius = 0.1
	for at in 6:
		links.append(_solid(RigidBody3D.new(), ball, level, Vector3(0.4 * at + 0.4, 0, 0)))
		var ends := {"node_a": links[-2].get_path(), "node_b": links[-1].get_path()}
		_add(PinJoint3D.new(), level, ends.merged({"position": Vector3(0.4 * at + 0.2, 0, 0)}))
	return links.slice(1)


func _rope(level: Node) -> Array:
	var links := [_add(StaticBody2D.new(), level)]
	for at in 6:
		links.append(
			_solid(RigidBody2D.new(), CircleShape2D.new(), level, Vector2(40 * at + 40, 0))
		)
		var ends := {"node_a": links[-2].get_path(), "node_b": links[-1].get_path()}
		_add(PinJoint2D.new(), level, ends.merged({"position": Vector2(40 * at + 20, 0)}))
	return links.slice(1)


func _stack(level: Node) -> Array:
	_solid(StaticBody3D.new(), WorldBoundaryShape3D.new(), level, Vector3.ZERO)
	var crate := func(at):
		return _solid(RigidBody3D.new(), BoxShape3D.new(), level, Vector3.UP * at)
	return [0.55, 1.6, 2.65].map(crate)


func _rocket(level: Node) -> Array:
	var rocket := Rocket.new()
	rocket.gravity_scale = 0
	return [_solid(rocket, BoxShape3D.new(), level, Vector3.ZERO)]

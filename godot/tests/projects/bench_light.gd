extends SceneTree
## Prints the microseconds of the worst frame of the first flash of 3D light, and of the second.


func _initialize():
	var box := MeshInstance3D.new()
	box.mesh = BoxMesh.new()
	box.material_override = StandardMaterial3D.new()
	box.position.z = -3
	for node in [box, Camera3D.new(), DirectionalLight3D.new()]:
		root.add_child(node)
	await _worst()
	var times := []
	for flash in 2:
		Engine.get_singleton("Oomph").fire("hit", box)
		times.append(await _worst())
	print("microseconds %f %f" % times)
	quit()


func _worst() -> float:
	var worst := 0
	for frame in 90:
		var began := Time.get_ticks_usec()
		await process_frame
		worst = maxi(worst, Time.get_ticks_usec() - began)
	return worst

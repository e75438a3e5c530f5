extends SceneTree
## Prints how many pipelines Forward+ compiles at the first of every effect, in 2D and in 3D, and
## then for a new shader, which shows that they are counted.

const COUNTERS := [
	Performance.PIPELINE_COMPILATIONS_CANVAS,
	Performance.PIPELINE_COMPILATIONS_MESH,
	Performance.PIPELINE_COMPILATIONS_SURFACE,
	Performance.PIPELINE_COMPILATIONS_DRAW,
]


func _initialize():
	Oomph.load_rules("res://every_2d.jsonc")
	var sprite := Sprite2D.new()
	sprite.texture = ImageTexture.create_from_image(Image.create(32, 32, false, Image.FORMAT_RGB8))
	await _first_hits("2D", [Camera2D.new(), sprite])
	Oomph.load_rules("res://every_3d.jsonc")
	var mesh := MeshInstance3D.new()
	mesh.mesh = BoxMesh.new()
	mesh.position.z = -5
	await _first_hits("3D", [Camera3D.new(), DirectionalLight3D.new(), mesh])
	var before := _compiled()
	var shader := Shader.new()
	shader.code = "shader_type canvas_item; void fragment() { COLOR.r = UV.x; }"
	sprite.material = ShaderMaterial.new()
	sprite.material.shader = shader
	await _wait(10)
	print("compiled for a new shader: ", _compiled() - before)
	await create_timer(0.5).timeout
	quit()


func _first_hits(dimension: String, nodes: Array):
	for node in nodes:
		root.add_child(node)
	if nodes[-1] is MeshInstance3D:
		# A fade draws the game's own material in another way, which only this can prepare.
		Oomph.warm_up(nodes[-1])
	await _wait(10)
	var start := _compiled()
	for signal_name in Oomph.get_signals():
		var before := _compiled()
		Oomph.fire(signal_name, nodes[-1], {"damage": 12, "score": 5, "source": nodes[0]})
		await _wait(6)
		Oomph.stop_all()
		if _compiled() > before:
			print(signal_name, " compiles ", _compiled() - before)
	print("compiled in %s: %d" % [dimension, _compiled() - start])


func _compiled() -> int:
	return COUNTERS.reduce(func(sum, it): return sum + int(Performance.get_monitor(it)), 0)


func _wait(frames: int):
	for frame in frames:
		await process_frame

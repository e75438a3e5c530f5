extends OomphTest
## What the tests of the picture extend: things to draw, and ways to measure them.

const BACKGROUND := Color(0.2, 0.2, 0.2)
const CENTRE := Vector2(320, 180)
const BLUE := Color(0, 0, 1)


func _enter_tree():
	RenderingServer.set_default_clear_color(BACKGROUND)


## A texture of 40 × 40 with a clear border of 4 pixels.
func texture(color := BLUE) -> Texture2D:
	var image := Image.create(40, 40, false, Image.FORMAT_RGBA8)
	image.fill_rect(Rect2i(4, 4, 32, 32), color)
	return ImageTexture.create_from_image(image)


func sprite(properties := {}, parent: Node = self) -> Sprite2D:
	return add(Sprite2D.new(), properties.merged({"texture": texture()}), parent)


func unshaded(color := BLUE) -> StandardMaterial3D:
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.albedo_color = color
	return material


## A blue cube of one metre.
func cube(properties := {}, parent: Node = self) -> MeshInstance3D:
	var mesh := BoxMesh.new()
	mesh.material = unshaded()
	return add(MeshInstance3D.new(), properties.merged({"mesh": mesh}), parent)


## A camera on the origin, and a blue body there.
func scene(is_3d: bool) -> Node:
	if is_3d:
		add(Camera3D.new(), {"position": Vector3(0, 0, 7)})
		return cube()
	var level = add(Node2D.new())
	add(Camera2D.new(), {}, level)
	return sprite({}, level)


func custom(code: String, parameters := {}) -> ShaderMaterial:
	var material := ShaderMaterial.new()
	material.shader = Shader.new()
	material.shader.code = code
	for parameter in parameters:
		material.set_shader_parameter(parameter, parameters[parameter])
	return material


## The box around the pixels that have this colour.
func box_of(image: Image, color := BLUE) -> Rect2:
	var bytes := _rgb(image)
	var width := image.get_width()
	var wanted := Vector3i(color.r8, color.g8, color.b8)
	var least := Vector2.INF
	var most := -Vector2.INF
	for at in range(0, bytes.size(), 3):
		if absi(bytes[at + 2] - wanted.z) < 12 and absi(bytes[at] - wanted.x) < 12:
			if absi(bytes[at + 1] - wanted.y) < 12:
				var pixel := Vector2((at / 3) % width, (at / 3) / width)
				least = least.min(pixel)
				most = most.max(pixel + Vector2.ONE)
	return Rect2(least, most - least) if least.is_finite() else Rect2()


## How many pixels of an area differ between two pictures.
func changed(before: Image, after: Image, area := Rect2i(0, 0, 640, 360)) -> int:
	var one := _rgb(before.get_region(area))
	var other := _rgb(after.get_region(area))
	var count := 0
	if one != other:
		for at in range(0, one.size(), 3):
			var gap := absi(one[at] - other[at]) + absi(one[at + 1] - other[at + 1])
			count += int(gap + absi(one[at + 2] - other[at + 2]) > 6)
	return count


func check_pixel(image: Image, at: Vector2, wanted: Color, what := "") -> bool:
	return check_near(image.get_pixelv(at), wanted, 0.03, what)


## Waits until all has ended, and checks that the picture is as it was.
func check_at_rest(before: Image, handle: int) -> bool:
	await Oomph.wait(handle)
	return check_eq(changed(before, await picture()), 0, "pixels that did not come back")


func _rgb(image: Image) -> PackedByteArray:
	var copy: Image = image.duplicate()
	copy.convert(Image.FORMAT_RGB8)
	return copy.get_data()

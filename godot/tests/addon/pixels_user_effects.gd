extends "res://tests/harness/stage.gd"
## Shaders of the user's own, and the user's own art.

const RED_2D := """shader_type canvas_item;
uniform float progress;
uniform float amount;
void fragment() { COLOR = texture(TEXTURE, UV); COLOR.r = amount * (1.0 - progress); }"""
const RED_3D := """shader_type spatial;
render_mode unshaded, blend_add;
uniform float amount;
void fragment() { ALBEDO = vec3(amount, 0.0, 0.0); }"""
## It takes the names that RED_2D and TANGLED use.
const GREEN_2D := """shader_type canvas_item;
uniform float amount = 1.0;
float wave(float x) { return x; }
void fragment() { float a = wave(amount), b = 1.0; COLOR.g = a * b; }"""
const TANGLED := """shader_type canvas_item;
render_mode unshaded, blend_mix;
group_uniforms look;
uniform sampler2D noise : source_color, hint_default_white, repeat_enable;
uniform float amount : hint_range(0.0, 1.0);
#define ONE 1.0
const float STEPS[2] = {0.0, ONE};
struct Pair { float a; float amount; };
varying float shift;
float wave(float x, in float b) { return x * b; } // void fragment() {}
void vertex() { shift = 10.0; VERTEX.x += shift; }
#ifdef NEVER
void fragment() { COLOR = vec4(0.0); }
#else
void fragment() {
	float a = STEPS[1], b = texture(noise, UV).a;
	Pair pair = Pair(a, amount);
	for (int i = 0; i < 1; i++) { COLOR.r = wave(pair.a, b) * pair.amount * shift * 1e-1; }
}
#endif"""

static var _written := 0


func shader_file(code: String) -> String:
	_written += 1
	write("user://effect_%d.gdshader" % _written, code)
	return "user://effect_%d.gdshader" % _written


## Declares each as `own0`, `own1` and so on, and plays them in the opposite order.
func declare(codes: Array, keys := {}, more := []) -> Dictionary:
	var effects := {}
	var played := more.duplicate()
	for code in codes:
		var name := "own%d" % effects.size()
		effects[name] = keys.merged({"shader": shader_file(code), "params": {"amount": 1}})
		played.push_front({"type": name})
	rules({"effects": effects, "rules": [{"id": "hit", "trigger": "hit", "effect": played}]})
	return effects


func test_a_shader_is_drawn_on_its_target_alone_and_follows_its_progress():
	declare([RED_2D])
	var target = scene(false)
	sprite({"position": Vector2(100, 0)})
	var before := await picture()
	var handle := Oomph.fire("hit", target)
	var first := await picture()
	check_eq(box_of(first, Color.MAGENTA), Rect2(304, 164, 32, 32))
	check_eq(changed(before, first), 32 * 32)
	await frames(14)
	check_pixel(await picture(), CENTRE, Color(0.5, 0, 1))
	check_eq(target.material, null)
	await check_at_rest(before, handle)


func test_it_works_with_the_nodes_own_shader_and_a_flash():
	var flash := {"type": "hit_flash", "color": "black", "amount": 0.5}
	var target = scene(false)
	target.material = custom(GREEN_2D, {"amount": 0.5})
	var before := await picture()
	for case in [[RED_2D, 304], [TANGLED, 314]]:
		declare([case[0]], {}, [flash])
		var handle := Oomph.fire("hit", target)
		check_eq(box_of(await picture(), Color(0.5, 0.25, 0.5)), Rect2(case[1], 164, 32, 32))
		await check_at_rest(before, handle)


func test_a_mistyped_uniform_is_reported():
	for case in [["amount", "amuont"], ["progress", "progres"], ["amount", "red"]]:
		declare([RED_2D.replace(case[0], case[1])])
		await frames()
		check_logged("Declare it there" if case[1] == "red" else "It has `%s`" % case[1])


func test_a_2d_position_with_no_target_shows_over_a_3d_game():
	scene(true)
	var sparks := {"type": "particle_emit", "preset": "spark_burst"}
	for effect in [{"type": "popup", "text": "Hit"}, sparks]:
		rule(effect)
		var before := await picture()
		var handle := Oomph.fire("hit", null, {"position": Vector2(100, 100)})
		await frames(3)
		check(changed(before, await picture(), Rect2i(50, 50, 100, 100)) > 10, effect.type)
		await check_at_rest(before, handle)


func test_it_shows_on_a_target_that_is_freed_at_once():
	for is_3d in [false, true]:
		declare([RED_3D if is_3d else RED_2D])
		var target = scene(is_3d)
		await frames(2)
		var handle := Oomph.fire("hit", target)
		target.queue_free()
		check_pixel(await picture(), CENTRE, Color.MAGENTA)
		await frames(3)
		check((await picture()).get_pixelv(CENTRE).r > 0.8, "its copy is gone")
		await Oomph.wait(handle)
		check_pixel(await picture(), CENTRE, BACKGROUND)


func test_on_a_mesh_it_lies_over_the_material_and_under_a_flash():
	var flash := {"type": "hit_flash", "color": "lime", "emission": 1, "delay_s": 0.1}
	declare([RED_3D], {}, [flash])
	var target = scene(true)
	var before := await picture()
	var handle := Oomph.fire("hit", target)
	check_eq(box_of(await picture(), Color.MAGENTA), box_of(before))
	await frames(5)
	check_eq(box_of(await picture(), Color.GREEN), box_of(before))
	await check_at_rest(before, handle)


func test_shaders_stack_as_they_are_declared():
	var shader := "shader_type canvas_item; void fragment() { COLOR.rgb = %s; }"
	var target = scene(false)
	var before := await picture()
	for on in ["target", "screen"]:
		var keys := {"on": on, "params": {}}
		declare([shader % "COLOR.bgr", shader % "COLOR.rgb * vec3(0.5, 1.0, 1.0)"], keys)
		var handle := Oomph.fire("hit", target)
		var image := await picture()
		check_pixel(image, CENTRE, Color(0.5, 0, 0), on)
		check_pixel(image, Vector2.ZERO, Color(0.1, 0.2, 0.2) if on == "screen" else BACKGROUND, on)
		await check_at_rest(before, handle)


func test_a_comfort_setting_fades_it():
	declare([RED_2D], {"comfort": "flash"})
	Oomph.set_comfort("flash", 0.5)
	Oomph.fire("hit", scene(false))
	check_pixel(await picture(), CENTRE, Color(0.5, 0, 1))
	Oomph.set_comfort("flash", 1.0)


func test_a_saved_shader_is_reloaded_and_a_broken_one_spares_the_flash():
	var path: String = declare([RED_2D]).own0.shader
	var target = scene(false)
	write(path, GREEN_2D)
	await Oomph.rules_changed
	await frames()
	Oomph.fire("hit", target)
	check_pixel(await picture(), CENTRE, Color.CYAN)
	declare([RED_2D.replace("COLOR.r", "COLOUR.r")], {}, [{"type": "hit_flash"}])
	Oomph.fire("hit", target)
	check_pixel(await picture(), CENTRE, Color.WHITE)
	check_logged("must be a shader that compiles")
	messages.take("")


func test_a_shader_of_the_wrong_type_says_so():
	declare([RED_2D])
	await Oomph.wait(Oomph.fire("hit", scene(true)))
	check_logged("needs a shader of the type `spatial`")


func test_a_sheets_frames_play_in_turn_and_keep_their_shape():
	var sheet := Image.create(64, 32, false, Image.FORMAT_RGBA8)
	var colors := [Color.RED, Color.GREEN, Color.YELLOW, Color.WHITE]
	for at in 4:
		sheet.fill_rect(Rect2i(at % 2 * 32, at / 2 * 16, 32, 16), colors[at])
	sheet.save_png("user://sheet.png")
	var preset := {"texture": "sheet.png", "frames": [2, 2], "count": 2, "speed": 0, "size": 40}
	preset.merge({"life_s": 0.2, "end_size": 1, "fade_out": 0})
	var emit := {"type": "particle_emit", "preset": "mine"}
	rules({"particles": {"mine": preset}, "rules": [{"id": "a", "trigger": "hit", "effect": emit}]})
	for is_3d in [false, true]:
		var target = scene(is_3d)
		await frames()
		var handle := Oomph.fire("hit", target)
		for color in colors:
			await frames()
			var size := box_of(await picture(), color).size
			check(size.y > 30 and absf(size.x / size.y - 2.0) < 0.1, "%s is %s" % [color, size])
			await frames()
		await Oomph.wait(handle)
		target.free()


func test_a_z_index_puts_particles_popups_and_decals_under_or_over_a_body():
	var target = scene(false)
	var effects := [
		{"type": "particle_emit", "preset": "dust", "size": 8, "speed": 0, "color": "red"},
		{"type": "popup", "text": "MMM", "size": 40, "anchor": "center", "motion": "still"},
		{"type": "decal", "texture": "square", "size": 90, "anchor": "center"},
	]
	var before := await picture()
	for effect in effects:
		for z_index in [-1, 1]:
			rule(effect.merged({"z_index": z_index}))
			Oomph.fire("hit", target)
			await frames(4)
			var image := await picture()
			var is_covered := changed(before, image, Rect2i(306, 166, 28, 28)) > 0
			check_eq([changed(before, image) > 0, is_covered], [true, z_index > 0], effect.type)
			Oomph.stop_all()


func test_text_takes_a_font_and_an_outline():
	var wide := FontVariation.new()
	wide.spacing_glyph = 20
	ResourceSaver.save(wide, "user://wide.tres")
	for is_3d in [false, true]:
		var target = scene(is_3d)
		for type in ["popup", "banner"]:
			var widths := []
			for keys in [{"outline": 0.15}, {"outline": 0.15, "font": "wide.tres"}, {"outline": 0}]:
				var text := {"type": type, "text": "HHH", "outline_color": "red", "motion": "still"}
				rule(text.merged(keys))
				Oomph.fire("hit", target)
				await frames(14)
				widths.append(box_of(await picture(), Color.RED).size.x)
				Oomph.stop_all()
			check(widths[0] > 20 and widths[1] > widths[0] + 8 and widths[2] == 0, str(type, widths))
		target.free()


func test_3d_images_follow_the_projects_texture_filter():
	var image := Image.create(2, 1, false, Image.FORMAT_RGB8)
	image.set_pixel(0, 0, Color.RED)
	image.save_png("user://two.png")
	var preset := {"texture": "two.png", "count": 1, "speed": 0, "size": 40, "aspect": 1}
	var emit := {"type": "particle_emit", "preset": "mine"}
	rules({"particles": {"mine": preset}, "rules": [{"id": "a", "trigger": "hit", "effect": emit}]})
	var target = scene(true)
	var shares := []
	for filter in [0, 1]:
		ProjectSettings.set_setting("rendering/textures/canvas_textures/default_texture_filter", filter)
		var handle := Oomph.fire("hit", target)
		var size := box_of(await picture(), Color.RED).size
		shares.append(size.x / size.y)
		await Oomph.wait(handle)
	check(absf(shares[0] - 0.5) < 0.03 and shares[1] < 0.35, str(shares))


func test_the_manuals_shader_and_script_work_as_they_are_written():
	var page := FileAccess.get_file_as_string(
		ProjectSettings.globalize_path("res://../docs/own-effects.md")
	)
	var block := func(language, nth): return page.split("```%s\n" % language)[nth].get_slice("```", 0)
	write("user://burn.gdshader", block.call("glsl", 1))
	write("user://wobble.gd", block.call("gdscript", 1))
	var target = scene(false)
	rules(block.call("jsonc", 1))
	Oomph.fire("ignite", target)
	check_pixel(await picture(), CENTRE, Color("#ff8000"))
	rules(block.call("jsonc", 2))
	var handle := Oomph.fire("poke", target)
	await frames(3)
	check(target.skew != 0.0, "it does not wobble")
	await Oomph.wait(handle)
	check_eq(target.skew, 0.0)

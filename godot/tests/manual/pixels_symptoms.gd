extends "symptom_test.gd"
## The symptoms of the page "Nothing happens" that need real frames, or a Godot of their own.

const FIRE := "extends SceneTree\nfunc _initialize() -> void:\n\tOomph.fire('enemy_hit')\n"


## What Godot prints as it fires a signal in a new project, which has these files too.
func first_run(files: Dictionary) -> String:
	var project := DirAccess.create_temp("oomph")
	var folder := project.get_current_dir()
	project.make_dir(".godot")
	files.merge({"project.godot": "config_version=5\n", "fire.gd": FIRE})
	for file in files:
		write(folder.path_join(file), files[file])
	var arguments := ["--headless", "--quit-after", "5", "--path", folder, "--script", "fire.gd"]
	var output := []
	OS.execute(OS.get_executable_path(), arguments, output, true)
	return output[0]


## The files with which another project loads this one's library.
func addon() -> Dictionary:
	var text := FileAccess.get_file_as_string("res://addons/oomph/oomph.gdextension")
	var libraries := ProjectSettings.globalize_path("res://addons/oomph/bin/")
	return {
		"oomph.gdextension": text.replace('"bin/', '"' + libraries),
		".godot/extension_list.cfg": "res://oomph.gdextension\n",
	}


func test_a_project_without_the_addon():
	check_quoted("Godot does not know Oomph", first_run({}))


func test_a_rule_file_that_notepad_has_renamed():
	check_quoted("The rule file is not found", first_run(addon().merged({"juice.jsonc.txt": "{}"})))


func test_a_duck_with_no_bus():
	var duck := '{ "id": "hit", "trigger": "enemy_hit", "effect": { "type": "audio_duck" } }'
	check_quoted("The music does not dip", first_run(addon().merged({"juice.jsonc": duck})))


func test_an_ignored_sprite_does_not_flash():
	hit_rule({"type": "hit_flash"})
	var target = scene(false)
	for is_ignored in [false, true]:
		if is_ignored:
			target.add_to_group("oomph_ignore")
		var handle := Oomph.fire("enemy_hit", target)
		check_pixel(await picture(), CENTRE, BLUE if is_ignored else Color.WHITE)
		await Oomph.wait(handle)
		await frames(2)


func test_a_canvas_layer_does_not_shake():
	hit_rule({"type": "camera_shake", "trauma": 1})
	add(Camera2D.new())
	sprite({"position": CENTRE}, add(CanvasLayer.new()))
	var before := await picture()
	Oomph.fire("enemy_hit")
	check_eq(changed(before, await picture()), 0)
	check(trace().camera.offset != [0.0, 0.0], "the view does shake")


func test_auto_fits_the_sparks_to_a_large_target():
	var text: String = page.section("Effects are tiny or huge").blocks("jsonc")[0]
	Oomph.set_comfort("shake", 0.0)
	Oomph.set_comfort("flash", 0.0)
	var target = scene(false)
	target.scale *= 4
	var before := await picture()
	var covered := []
	for scale in ["1", '"auto"']:
		rules(text.replace('"auto"', scale))
		Oomph.fire("pickup", target)
		await frames(6)
		covered.append(changed(before, await picture()))
		Oomph.stop_all()
	check(covered[1] > covered[0] * 4, str(covered))

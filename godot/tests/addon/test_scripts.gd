extends OomphTest

## An export template lacks the editor's classes, which these use.
const EDITORS_OWN := ["/dock/", "/timeline/", "/editor_tools.gd"]


func scripts_in(folder: String) -> Array:
	var found := Array(DirAccess.get_files_at(folder)).filter(func(it): return it.ends_with(".gd"))
	found = found.map(folder.path_join)
	for inner in DirAccess.get_directories_at(folder):
		found += scripts_in(folder.path_join(inner))
	return found


func test_every_script_of_the_addon_and_the_demos_is_typed_and_compiles():
	for path in scripts_in("res://addons") + scripts_in("res://demos"):
		if EDITORS_OWN.any(func(it): return it in path) and not OS.has_feature("editor"):
			continue
		var script: GDScript = load(path)
		check(script != null and not script.get_instance_base_type().is_empty(), path)


func test_an_untyped_script_would_be_refused():
	for folder in ["addons/oomph", "demos"]:
		var script := GDScript.new()
		script.resource_path = "res://%s/untyped.gd" % folder
		script.source_code = "var speed = 1"
		check_eq(script.reload(), ERR_PARSE_ERROR)
		check_logged("has no static type")

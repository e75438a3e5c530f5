extends RefCounted
## A page of the manual, or one section of it, with its snippets and its clip.

var title: String
var text: String


func _init(whole: String):
	text = whole
	title = whole.get_slice("\n", 0).lstrip("# ")


## `path` starts at the repository's root.
static func read(path: String):
	var whole := FileAccess.get_file_as_string(ProjectSettings.globalize_path("res://../" + path))
	return new(whole.replace("\r\n", "\n"))


static func all_paths() -> Array:
	var files := Array(DirAccess.get_files_at(ProjectSettings.globalize_path("res://../docs")))
	var pages := files.filter(func(file): return file.ends_with(".md"))
	return ["README.md"] + pages.map(func(file): return "docs/" + file)


## A script, or null if it does not compile.
static func compile(source: String) -> GDScript:
	var script := GDScript.new()
	script.source_code = source
	return script if script.reload() == OK else null


## What is under each heading of the second or third level.
func sections() -> Array:
	var parts := text.replace("\n### ", "\n## ").split("\n## ").slice(1)
	return Array(parts).map(func(part): return new(part))


func section(heading: String):
	return sections().filter(func(it): return it.title == heading).front()


func blocks(language: String) -> Array:
	var parts := Array(text.split("```" + language + "\n")).slice(1)
	return parts.map(func(part): return part.get_slice("```", 0))


## Such as `cookbook/heavy-hit`, or empty if it shows none.
func clip() -> String:
	var found := RegEx.create_from_string(r"\(media/([\w/-]+)\.webp\)").search(text)
	return found.get_string(1) if found else ""

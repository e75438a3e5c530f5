extends OomphTest

const Page = preload("page.gd")
const Recipe = preload("recipe.gd")
const Watcher = preload("watcher.gd")


func test_every_effect_of_every_recipe_plays():
	for section in Recipe.all():
		var recipe = add(Recipe.new(section.clip()))
		var watcher = add(Watcher.new())
		await recipe.play()
		check_eq(watcher.missed(recipe.rules), [], section.title + ": what did not play")
		check_eq(messages.take(), [], section.title)
		watcher.free()
		recipe.free()
		Oomph.stop_all()
		Oomph.load_rules("res://tests/harness/silence.jsonc")
		await frames(2)


func test_every_kind_of_effect_is_in_a_recipe():
	var table: String = Page.read("docs/reference.md").section("Effects").text
	var kinds := RegEx.create_from_string(r"\[`(\w+)`\]").search_all(table)
	var used := Watcher.kinds_in(Page.read("docs/cookbook.md").text)
	check(kinds.size() > 50, "the reference lists the kinds")
	for kind in kinds:
		check(kind.get_string(1) in used, "no recipe has a `%s`" % kind.get_string(1))


func test_no_snippet_is_outside_a_recipe():
	for language in ["jsonc", "gdscript"]:
		check_eq(Page.read("docs/cookbook.md").blocks(language).size(), Recipe.all().size(), language)

extends OomphTest

const Page = preload("page.gd")
const Tutorial = preload("tutorial.gd")
const Watcher = preload("watcher.gd")
## What each step promises, and the one before does not yet show.
const NEW_MARKS := {
	"flat": [],
	"flash": ["targets/flash"],
	"weight": ["time_scale", "targets/scale", "camera/trauma", "particles", "commands/play_sound"],
	"damage": ["popups", "targets/offset"],
	"kill": ["lights", "replicas/pieces"],
	"coins": ["flyers", "targets/count"],
	"health": ["overlay/alpha", "screen_effects/vignette"],
}


func test_each_step_adds_what_it_promises():
	var steps := Tutorial.steps()
	check_eq(steps.map(func(it): return it.clip().get_file()), NEW_MARKS.keys())
	var before := {}
	for step in steps:
		var tutorial = add(Tutorial.new(step.clip()))
		var watcher = add(Watcher.new())
		await tutorial.play()
		for mark in NEW_MARKS[tutorial.name]:
			check(mark in watcher.seen and mark not in before, "%s: %s" % [step.title, mark])
		if tutorial.name == "health":
			check_eq(tutorial.game.health, 1, "four bites")
			await tutorial.shoot_three_times()
			await frames(60)
			check("vignette" not in trace().get("screen_effects", {}), "a kill ends it")
		else:
			check_eq(tutorial.game.label.text, "100", step.title + ": three shots kill")
		before = watcher.seen
		watcher.free()
		tutorial.free()
		Oomph.stop_all()
		await frames(2)


func test_the_readmes_first_hit_works():
	var readme = Page.read("README.md")
	var text: String = readme.blocks("jsonc")[0].dedent()
	var line: String = readme.blocks("gdscript")[0].strip_edges()
	rules(text)
	var enemy = Page.compile("extends Sprite2D\nfunc hit() -> void:\n\t" + line).new()
	add(enemy, {"texture": GradientTexture2D.new()})
	var watcher = add(Watcher.new())
	enemy.hit()
	await frames(10)
	check(Watcher.kinds_in(text).size() > 3, "it shows a juiced hit")
	check_eq(watcher.missed(text), [])

extends "../harness/stage.gd"
## What the tests of the page "Nothing happens" extend.

const Page = preload("page.gd")
const Recipe = preload("recipe.gd")
const Watcher = preload("watcher.gd")

var page = Page.read("docs/troubleshooting.md")


## Checks that `said` has each message that the section quotes. By default that is Godot's log.
func check_quoted(heading: String, said := ""):
	said = said if said else "\n".join(messages.take())
	said = said.replace(RULES_PATH, "res://juice.jsonc").replace("/root/Test/", "/root/Level/")
	var quotes: Array = page.section(heading).blocks("text")
	check(not quotes.is_empty(), heading + " quotes nothing")
	for quote in quotes:
		check(quote.strip_edges() in said, "the page has\n%sbut Godot said\n%s" % [quote, said])


func hit_rule(effect, keys := {}):
	rules(keys.merged({"id": "juice_enemy_hit", "trigger": "enemy_hit", "effect": effect}))


## What shows in the frames after a hit.
func hit(target: Node = null, payload := {}, signal_name := "enemy_hit") -> Dictionary:
	Oomph.stop_all()
	await frames(2)
	var watcher = add(Watcher.new())
	Oomph.fire(signal_name, target, payload)
	await frames(4)
	watcher.queue_free()
	return watcher.seen

extends RefCounted
## How a demo is run: in a window of its own, or as a guest in the playground.

static var plays_itself := "--autoplay" in OS.get_cmdline_user_args()
## The playground. It loads the rules, and its page shows the help and keeps the Tab key.
static var host: Node


static func load_rules(path: String) -> void:
	if not host:
		Oomph.load_rules(path)


static func quit(demo: Node) -> void:
	if host:
		host.start_again()
	else:
		demo.get_tree().quit()

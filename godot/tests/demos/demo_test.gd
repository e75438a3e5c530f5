extends OomphTest
## What the tests of the demos extend.


## Lets a demo play itself in an engine of its own, and returns what it said.
func check_autoplay(demo: String, own_arguments := []) -> String:
	# An engine that runs in an emulator cannot start itself without that.
	var command := [OS.get_environment("OOMPH_EMULATOR"), OS.get_executable_path()]
	command.erase("")
	var arguments := command.slice(1)
	arguments += ["--headless", "--path", ProjectSettings.globalize_path("res://"), demo]
	arguments += ["--fixed-fps", "60", "--quit-after", "5400", "--", "--autoplay"]
	var output := []
	var status := OS.execute(command[0], arguments + own_arguments, output, true)
	var said: String = output[0]
	check_eq(status, 0, said)
	check("The ending was reached" in said, said)
	for trouble in ["ERROR", "WARNING", "Oomph:", "leaked"]:
		check(trouble not in said, said)
	return said

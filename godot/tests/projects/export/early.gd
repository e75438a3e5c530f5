extends Node
## An autoload that calls Oomph as it starts, and outlives the change of scene.


func _init():
	Oomph.stop_all()


func travel():
	var arrived = await Oomph.transition("level", "res://next.tscn")
	print("arrived ", arrived, " ", get_tree().current_scene.name)
	Oomph.game_time_scale = 0.5
	print("speed ", Engine.time_scale)
	# The audio thread lets go of a stopped sound in real time. Until then it counts as a leak.
	for frame in 10:
		OS.delay_msec(40)
		await get_tree().process_frame
	get_tree().quit()

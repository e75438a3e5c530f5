extends RefCounted
## How a demo that plays itself ends.

const Launch := preload("launch.gd")


static func quit(demo: Node, how: String) -> void:
	if Launch.host:
		Launch.quit(demo)
		return
	print("The ending was reached ", how)
	Oomph.stop_all()
	# Sounds stop in real time, however fast the frames go.
	for frame in 10:
		OS.delay_msec(40)
		await demo.get_tree().process_frame
	demo.get_tree().quit()

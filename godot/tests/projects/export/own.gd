extends OomphEffect


func _start():
	print("own effect ", ResourceLoader.exists("res://own.gdshader"))

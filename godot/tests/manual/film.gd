extends SceneTree
## Plays the manual's snippets, and writes each clip's frames as raw RGB, for `cargo xtask media`.
## Its arguments are the folder to write to, and a part of the names of the clips that are wanted.

const Recipe = preload("recipe.gd")
const Tutorial = preload("tutorial.gd")

var _file: FileAccess
var _frame := 0


func _initialize():
	_film_all.call_deferred()


func _film_all():
	var arguments := OS.get_cmdline_user_args()
	var filter := arguments[1] if arguments.size() > 1 else ""
	RenderingServer.frame_post_draw.connect(_keep_frame)
	for book in [[Tutorial, Tutorial.steps()], [Recipe, Recipe.all()]]:
		root.content_scale_size = book[0].VIEW
		for section in book[1]:
			if filter.is_empty() or filter in section.clip():
				await _film(book[0].new(section.clip()), arguments[0].path_join(section.clip()))
	quit()


func _film(scene: Node, path: String):
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	RenderingServer.render_loop_enabled = false
	root.add_child(scene)
	scene.rolling.connect(_start.bind(path + ".rgb"))
	await scene.play()
	_file = null
	scene.free()
	Oomph.stop_all()
	Oomph.load_rules("res://tests/harness/silence.jsonc")
	RenderingServer.render_loop_enabled = false
	# Long enough for the flash limiter to forget this clip, and for its sounds to end.
	await create_timer(1.5).timeout


func _start(path: String):
	RenderingServer.render_loop_enabled = true
	_file = FileAccess.open(path, FileAccess.WRITE)
	_frame = 0


## The game runs at 60 frames a second, and a clip at 30.
func _keep_frame():
	_frame += 1
	if _file and _frame % 2 == 0:
		var image := root.get_texture().get_image()
		image.convert(Image.FORMAT_RGB8)
		_file.store_buffer(image.get_data())

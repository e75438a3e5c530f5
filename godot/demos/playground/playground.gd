extends Node
## The playground's link with its web page, which `cargo xtask site` builds. See site/stage.js.

const Director = preload("director.gd")

var _director := Director.new()
var _page: JavaScriptObject


func _ready() -> void:
	if not OS.has_feature("web"):
		print("The playground runs in a browser. Build it with `cargo xtask site`.")
		get_tree().quit()
		return
	_page = JavaScriptBridge.get_interface("oomphPage")
	_director.reported.connect(func(news: Dictionary) -> void: _page.tell(JSON.stringify(news)))
	add_child(_director)
	# The demos take turns as the current scene, and this one must outlast them.
	get_tree().set_deferred("current_scene", null)
	set_process(false)
	set_process.call_deferred(true)


func _process(_delta: float) -> void:
	var wish: String = _page.take()
	if wish:
		_director.follow(JSON.parse_string(wish))

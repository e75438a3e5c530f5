extends Node2D
## The game that the manual's snippets run in: they extend this, and name its nodes.
## Only the player and the enemy show at first.

const Actor = preload("actor.gd")
const FLOOR_Y := 46.0

var camera := Camera2D.new()
var hud := CanvasLayer.new()
var player := _actor("hero", -45)
var enemy := _actor("slime", 35)
var boss := _actor("slime", 260, 2.4)
var chest := _actor("chest", 40)
var sprite: Sprite2D = enemy.get_child(0)
var gun := _sprite("gun", player, Vector2(16, 6))
var sword := _sprite("sword", player, Vector2(8, 4))
var label := _label(Rect2(20, 12, 100, 36), 26)
var speech := _label(Rect2(40, 36, 320, 30), 20)
var menu := PanelContainer.new()
var card := Panel.new()
var bar := ProgressBar.new()
var next_scene := PackedScene.new()
var body := Node3D.new()
var rifle := MeshInstance3D.new()
var score := 0
var health := 10.0
var max_health := 10.0


func _init():
	_build_scenery()
	_build_chest()
	_build_hud()
	sword.name = "Sword"
	sword.offset.x = 32
	body.add_child(rifle)
	for node in [camera, hud, body]:
		add_child(node)
	for node in [boss, chest, gun, sword, body] + hud.get_children():
		node.hide()


func _build_scenery():
	var scenery := Node2D.new()
	scenery.name = "Scenery"
	_shape(Rect2(-900, -400, 2400, 800), Color("#3a4466"), scenery)
	for at in range(-8, 14):
		var height := 50 + posmod(at * 37, 70)
		_shape(Rect2(at * 84, FLOOR_Y - height, 44, height), Color("#333c5c"), scenery)
	_shape(Rect2(-900, FLOOR_Y, 2400, 400), Color("#262b44"), scenery)
	_shape(Rect2(-900, FLOOR_Y, 2400, 3), Color("#5a6988"), scenery)
	scenery.z_index = -10
	add_child(scenery)


func _build_chest():
	var lid := _sprite("lid", chest, Vector2(17, -8))
	lid.name = "Lid"
	lid.offset = Vector2(-34, -10)
	var opening := Animation.new()
	opening.track_set_path(opening.add_track(Animation.TYPE_VALUE), "Lid:rotation")
	opening.track_insert_key(0, 0.0, 0.0)
	opening.track_insert_key(0, 0.2, 1.7)
	var animator := AnimationPlayer.new()
	animator.add_animation_library("", AnimationLibrary.new())
	animator.get_animation_library("").add_animation("open", opening)
	chest.add_child(animator)


func _build_hud():
	label.text = "0"
	var column := VBoxContainer.new()
	column.add_theme_constant_override("separation", 10)
	for words in ["Play", "Options", "Quit"]:
		var button := Button.new()
		button.text = words
		button.add_theme_stylebox_override("normal", _style("#2f6bb3", 5))
		for state in ["hover", "pressed"]:
			button.add_theme_stylebox_override(state, _style("#4fa4f7", 5))
		column.add_child(button)
	menu.add_child(column)
	menu.add_theme_stylebox_override("panel", _style("#181425", 16))
	card.add_theme_stylebox_override("panel", _style("#b55088", 0))
	_sprite("slime", card, Vector2(45, 50)).scale *= 1.5
	bar.add_theme_stylebox_override("fill", _style("#e43b44", 0))
	bar.add_theme_stylebox_override("background", _style("#181425", 0))
	bar.show_percentage = false
	bar.value = 100
	_place(menu, Rect2(117, 32, 150, 0))
	_place(card, Rect2(147, 44, 90, 126))
	_place(bar, Rect2(72, 44, 240, 22))


func _actor(art: String, x: float, size := 1.0) -> Node2D:
	var actor := Actor.new()
	var picture := _sprite(art, actor, Vector2.ZERO)
	picture.scale *= size
	actor.position = Vector2(x, FLOOR_Y - picture.texture.get_height() * picture.scale.y / 2)
	add_child(actor)
	return actor


## The art is twice the size, so that it stays sharp when the view zooms.
func _sprite(art: String, parent: Node, at: Vector2) -> Sprite2D:
	var made := Sprite2D.new()
	made.texture = load("res://tests/manual/art/%s.svg" % art)
	made.scale = Vector2(0.5, 0.5)
	made.position = at
	parent.add_child(made)
	return made


func _shape(rect: Rect2, color: Color, parent: Node):
	var shape := Polygon2D.new()
	shape.polygon = [Vector2.ZERO, Vector2(rect.size.x, 0), rect.size, Vector2(0, rect.size.y)]
	shape.position = rect.position
	shape.color = color
	parent.add_child(shape)


func _label(rect: Rect2, font_size: int) -> Label:
	var made := Label.new()
	made.add_theme_font_size_override("font_size", font_size)
	_place(made, rect)
	return made


func _place(control: Control, rect: Rect2):
	control.position = rect.position
	control.size = rect.size
	hud.add_child(control)


func _style(color: String, margin: int) -> StyleBoxFlat:
	var style := StyleBoxFlat.new()
	style.bg_color = Color(color)
	style.set_corner_radius_all(6)
	style.set_content_margin_all(margin)
	return style

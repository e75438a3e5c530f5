extends Node2D
## Fills a TileMapLayer from a layout design. `build` is all that a game needs.

const Caption = preload("../common/caption.gd")
const Launch = preload("../common/launch.gd")
const DESIGNS: Array[String] = ["rooms", "caves", "templates"]
const TILES: Array[int] = [
	OomphLayout.WALL, OomphLayout.FLOOR, OomphLayout.CORRIDOR, OomphLayout.DOOR
]

var _caption := Caption.new()
var _design := 0
var _seed := 1

@onready var tiles: TileMapLayer = $Tiles
@onready var _hero: Node2D = $Tiles/Hero


func _ready() -> void:
	add_child(_caption)
	_caption.help = "Space: another seed    Tab: another generator"
	_show_next(0, 0)
	if Launch.plays_itself:
		for design in DESIGNS:
			await get_tree().create_timer(0.6).timeout
			_show_next(1, 0)
		Launch.quit(self)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_accept"):
		_show_next(0, 1)
	elif event.is_action_pressed("ui_focus_next"):
		_show_next(1, 0)


func build(design: String, level_seed: int) -> OomphLayout:
	var layout := OomphLayout.generate("res://demos/genre/%s.jsonc" % design, level_seed)
	tiles.clear()
	# Each tile's picture is in the column of the atlas that has its number.
	for tile in TILES:
		for cell in layout.get_cells(tile):
			tiles.set_cell(cell, 0, Vector2i(tile, 0))
	_hero.position = tiles.map_to_local(layout.get_rooms()[0].center)
	return layout


func _show_next(designs: int, seeds: int) -> void:
	_design = (_design + designs) % DESIGNS.size()
	_seed += seeds
	build(DESIGNS[_design], _seed)
	_caption.title = "%s.jsonc, seed %d" % [DESIGNS[_design], _seed]

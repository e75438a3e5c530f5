extends OomphTest

const ROOMS := {"kind": "layout", "size": [40, 24], "generator": {"type": "rooms", "rooms": 6}}


func test_godots_own_pathfinder_walks_every_link_of_the_room_graph():
	var layout := OomphLayout.generate(ROOMS, 4)
	var grid := AStarGrid2D.new()
	grid.region = Rect2i(Vector2i.ZERO, layout.get_size())
	grid.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_NEVER
	grid.update()
	for cell in layout.get_cells(OomphLayout.WALL):
		grid.set_point_solid(cell)
	var rooms := layout.get_rooms()
	check_eq(rooms.size(), 6)
	check(layout.get_links().size() >= 5)
	for link in layout.get_links():
		check(not grid.get_id_path(rooms[link.x].center, rooms[link.y].center).is_empty())
		check_eq(layout.get_room_at(rooms[link.y].center), link.y)
		check(rooms[link.y].rect.has_point(rooms[link.y].center))


func test_the_grid_reads_the_same_in_every_way():
	var layout := OomphLayout.generate(ROOMS)
	check_eq(layout.get_tiles().size(), 40 * 24)
	for tile in [OomphLayout.WALL, OomphLayout.FLOOR, OomphLayout.CORRIDOR, OomphLayout.DOOR]:
		var cell := layout.get_cells(tile)[0]
		check_eq([layout.get_tile(cell), layout.get_tiles()[cell.y * 40 + cell.x]], [tile, tile])
	for outside in [Vector2i(-1, 3), Vector2i(40, 3), Vector2i.MAX, Vector2i.MIN]:
		check_eq([layout.get_tile(outside), layout.get_room_at(outside)], [OomphLayout.ROCK, -1])


func test_a_seed_is_a_number_or_a_word():
	var tiles := func(level_seed): return OomphLayout.generate(ROOMS, level_seed).get_tiles()
	check_eq(tiles.call(null), tiles.call(0), "the design's seed")
	check_eq(tiles.call("crypt"), tiles.call("crypt"))
	check(tiles.call("crypt") != tiles.call("tomb") and tiles.call(-1) != tiles.call(-2))


func test_templates_bring_their_names_and_markers():
	var templates := {"cell": {"rows": ["#####", "+.@.+", "#####"]}}
	var generator := {"type": "templates", "rooms": 3, "templates": templates}
	var layout := OomphLayout.generate({"kind": "layout", "generator": generator})
	var rooms := layout.get_rooms()
	check_eq(rooms[2].name, "cell")
	check_eq(layout.get_markers("@"), rooms.map(func(room): return room.center))
	check_eq(layout.get_markers("$"), [])


func test_an_impossible_request_gives_null_and_the_reason():
	var crowded := ROOMS.duplicate(true)
	crowded.generator.rooms = 25
	check_eq(OomphLayout.generate(crowded), null)
	check_logged("25 rooms cannot fit")
	check_eq(OomphLayout.generate(null), null)
	check_logged("cannot read")


func test_the_demo_fills_its_tile_map_layer_with_each_design():
	var demo = add(load("res://demos/genre/levels.tscn").instantiate())
	for design in demo.DESIGNS:
		var layout: OomphLayout = demo.build(design, 2)
		var open := layout.get_tiles().size() - layout.get_tiles().count(OomphLayout.ROCK)
		check_eq(demo.tiles.get_used_cells().size(), open, design)
		var walls = demo.tiles.get_used_cells_by_id(0, Vector2i(OomphLayout.WALL, 0))
		check_eq(walls.size(), layout.get_cells(OomphLayout.WALL).size(), design)

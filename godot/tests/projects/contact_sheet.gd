extends SceneTree
## Draws cards of the gallery side by side, to be looked at. With no arguments it writes the
## manual's picture: godot --fixed-fps 60 --path godot -s tests/projects/contact_sheet.gd
##
## After `--` come the file to write, the cards as `hit:1,kill:8` with a frame for each, and the
## styles. Each style has a row in 2D and one in 3D, with the dark ground and then the light one.

const CROP := Rect2i(240, 115, 200, 150)
const USUAL := ["res://../docs/media/looks.png", "hit:2,kill:10,explosion:7", "gallery,pixel,toon"]


func _initialize():
	var given := Array(OS.get_cmdline_user_args())
	given += USUAL.slice(given.size())
	var cards: PackedStringArray = given[1].split(",")
	var styles: PackedStringArray = given[2].split(",")
	var size := CROP.size * 2 * Vector2i(cards.size(), styles.size())
	var sheet := Image.create(size.x, size.y, false, Image.FORMAT_RGB8)
	var gallery: Node = load("res://demos/gallery/gallery.tscn").instantiate()
	root.add_child(gallery)
	await process_frame
	Oomph.set_comfort("flash_limiter", false)
	# Only the frames that are kept are drawn.
	RenderingServer.render_loop_enabled = false
	for scene in 4 * styles.size():
		gallery._style = gallery.STYLES.find(styles[scene / 4])
		gallery._is_3d = scene % 4 >= 2
		gallery._is_day = scene % 2 == 1
		gallery._load_rules()
		gallery._build_yard()
		for at in cards.size():
			for tick in 3:
				await process_frame
			gallery._play(gallery._signals.find(cards[at].get_slice(":", 0)))
			for frame in 1 + int(cards[at].get_slice(":", 1)):
				await process_frame
			RenderingServer.force_draw()
			var image := root.get_texture().get_image()
			image.convert(Image.FORMAT_RGB8)
			sheet.blit_rect(
				image, CROP, CROP.size * Vector2i(scene % 2 * cards.size() + at, scene / 2)
			)
	sheet.save_png(ProjectSettings.globalize_path(given[0]))
	Oomph.stop_all()
	await create_timer(1.5).timeout
	quit()

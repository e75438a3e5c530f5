extends OomphTest


func test_each_bullet_is_drawn_where_it_is_in_its_emitters_colour():
	var shot := {"type": "fixed", "at": [100, 0], "radius": 10, "volleys": 1}
	var bullets = add(OomphBullets2D.new(), {"colors": [Color.RED, Color.BLUE]})
	bullets.set_process(false)
	bullets.load_design({"kind": "bullets", "emitters": [shot, shot.merged({"speed": 200}, true)]})
	bullets.play()
	bullets.advance(1.0)
	var image := await picture()
	var empty := image.get_pixel(300, 300)
	check_near(image.get_pixel(100, 120), Color.RED, 0.02)
	check_near(image.get_pixel(100, 200), Color.BLUE, 0.02)
	check_eq(image.get_pixel(111, 120), empty, "beyond its radius")
	bullets.stop()
	image = await picture()
	check_eq(image.get_pixel(100, 120), empty, "once stopped")

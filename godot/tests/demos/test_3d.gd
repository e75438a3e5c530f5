extends "demo_test.gd"
## The course and the range, played to their ends through their input actions.


func test_the_course_is_run_with_every_gem_and_no_fall():
	var said := check_autoplay("res://demos/course/course.tscn")
	check("5 of 5 gems and 0 falls" in said, said)


func test_the_range_is_cleared():
	var said := check_autoplay("res://demos/range/range.tscn")
	check("5 targets" in said, said)

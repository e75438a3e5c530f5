extends RefCounted
## What lasts from one level to the next.

const Launch := preload("../common/launch.gd")
## Each file extends the one before it.
const TIERS: Dictionary[String, String] = {
	"none": "No juice",
	"tier_1": "Tier 1: sound, shake, hit-pause",
	"tier_2": "Tier 2: squash, flash, particles, knockback",
	"tier_3": "Tier 3: full juice",
}

static var tier := 3
static var first_wave := 0
static var score := 0
static var gems := 0
static var deaths := 0
static var is_under_way := false


## Reads the command line: `--tier=0` starts with no juice, and `--wave=3` at the last wave.
static func begin() -> void:
	is_under_way = true
	score = 0
	gems = 0
	deaths = 0
	for argument in OS.get_cmdline_user_args():
		if argument.begins_with("--tier="):
			tier = argument.get_slice("=", 1).to_int()
		elif argument.begins_with("--wave="):
			first_wave = maxi(argument.get_slice("=", 1).to_int() - 1, 0)
			gems = first_wave * 12
	choose_tier(tier)


static func choose_tier(next: int) -> void:
	tier = posmod(next, TIERS.size())
	Launch.load_rules("res://demos/arena/juice/%s.jsonc" % TIERS.keys()[tier])


static func guns() -> int:
	return 1 + int(gems >= 8) + int(gems >= 24)

extends ColorRect
## Play cards that match the pile. Each in a row is worth more.

const Card = preload("card.gd")
const Launch = preload("../common/launch.gd")
const HAND := 5
const GOAL := 3000
const POINTS := 125
const DRAW_COST := 30.0
const PLAY_GAIN := 8.0

var score := 0
var _streak := 0
var _top: Card
var _deck := RandomNumberGenerator.new()


func _ready() -> void:
	if Launch.plays_itself:
		_deck.seed = 7
	_lay(_deck.randi() % 3, 3)
	_deal()
	Oomph.fire("ui_reveal", %Hint)


func _lay(suit: int, number: int) -> void:
	if _top:
		_top.free()
	_top = Card.new(suit, number)
	_top.mouse_filter = MOUSE_FILTER_IGNORE
	_top.focus_mode = FOCUS_NONE
	%Pile.add_child(_top)


func _deal() -> void:
	for old in %Hand.get_children():
		old.free()
	for nth in HAND:
		var card := Card.new(_deck.randi() % 3, _deck.randi_range(1, 4))
		card.pressed.connect(_play.bind(card), CONNECT_DEFERRED)
		%Hand.add_child(card)
	_mark_playable()
	Oomph.fire("dealt", %Hand)


func _mark_playable() -> void:
	for card: Card in %Hand.get_children():
		card.disabled = card.suit != _top.suit and card.number != _top.number
	%Draw.grab_focus()


func _draw_hand() -> void:
	_streak = 0
	%Streak.text = ""
	%Luck.value -= DRAW_COST
	_deal()
	if %Luck.value <= 0.0:
		_finish()


func _play(card: Card) -> void:
	_streak += 1
	score += POINTS * _streak
	_lay(card.suit, card.number)
	card.free()
	_mark_playable()
	%Luck.value += PLAY_GAIN
	%Score.text = _grouped(score)
	Oomph.fire("played", _top, {"to": %Score, "amount": POINTS * _streak, "total": score})
	if _streak > 1:
		%Streak.text = "× %d" % _streak
		Oomph.fire("streak", %Streak, {"length": _streak})
	if score >= GOAL:
		_finish()


func _finish() -> void:
	for part: Control in [%Hand, %Draw, %Hint, %Streak]:
		part.hide()
	%Verdict.text = "You win!" if score >= GOAL else "Out of luck"
	%Prize.text = _grouped(score * 10) + " gold"
	%Story.text = "The dealer sighs, and opens the [color=#ffd166]vault[/color]. Come again soon!"
	%Reward.show()
	%Leave.grab_focus()
	Oomph.fire("ui_open", %Reward)
	Oomph.fire("ui_count", %Prize)
	Oomph.fire("ui_reveal", %Story)
	if score >= GOAL:
		Oomph.fire("won")


func _leave() -> void:
	Oomph.transition("to_title", "res://demos/cards/cards.tscn")


func _grouped(number: int) -> String:
	if number < 1000:
		return str(number)
	return "%s,%03d" % [_grouped(floori(number / 1000.0)), number % 1000]

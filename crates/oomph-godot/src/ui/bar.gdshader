shader_type canvas_item;

uniform vec4 color : source_color;
// The fill's rectangle, and how it fills: one of TextureProgressBar's modes.
uniform vec4 area;
uniform int mode;
// A radial fill's start and its whole sweep, in turns.
uniform vec2 sweep = vec2(0.0, 1.0);
// The part of the bar that shows, from 0 to 1.
uniform vec2 chunk;
varying vec2 at;

void vertex() {
	at = (VERTEX - area.xy) / area.zw;
}

void fragment() {
	float turn = fract(atan(at.x - 0.5, 0.5 - at.y) / TAU - sweep.x);
	vec2 spread = abs(at - 0.5) * 2.0;
	float shares[9] = {
		at.x, 1.0 - at.x, at.y, 1.0 - at.y, turn / sweep.y, (1.0 - turn) / sweep.y,
		spread.x, spread.y, 2.0 * min(turn, 1.0 - turn) / sweep.y
	};
	float share = shares[mode];
	COLOR = vec4(color.rgb, share < chunk.x || share > chunk.y ? 0.0 : color.a * COLOR.a);
}

shader_type canvas_item;

uniform float progress;

// Covers just what a 3D surface covers.
uniform sampler2D mask : hint_default_white, filter_nearest;
uniform vec4 mask_place = vec4(1.0, 1.0, 0.0, 0.0);
uniform float alpha = 1.0;
uniform float cut = 0.0;
// 0: none, 1: faces the camera, 2: turns about y only.
uniform int billboard = 0;
uniform bool keeps_scale = true;
uniform bool fixed_size = false;
uniform float grow = 0.0;
uniform float z_clip_scale = 1.0;
uniform float fov_deg = 0.0;

void vertex() {
	bool perspective = PROJECTION_MATRIX[3][3] == 0.0;
	UV = UV * mask_place.xy + mask_place.zw;
	VERTEX += NORMAL * grow;
	if (billboard != 0) {
		vec3 size = vec3(length(MODEL_MATRIX[0].xyz), length(MODEL_MATRIX[1].xyz), length(MODEL_MATRIX[2].xyz));
		size = keeps_scale ? size : vec3(1.0);
		vec3 up = billboard == 2 ? vec3(0.0, 1.0, 0.0) : INV_VIEW_MATRIX[1].xyz;
		vec3 right = normalize(cross(up, INV_VIEW_MATRIX[2].xyz));
		vec3 toward = cross(right, up);
		MODELVIEW_MATRIX = VIEW_MATRIX * mat4(vec4(right * size.x, 0.0), vec4(up * size.y, 0.0), vec4(toward * size.z, 0.0), MODEL_MATRIX[3]);
	}
	if (fixed_size) {
		mat4 larger = mat4(perspective ? -MODELVIEW_MATRIX[3].z : 1.0 / abs(PROJECTION_MATRIX[1][1]));
		larger[3][3] = 1.0;
		MODELVIEW_MATRIX = MODELVIEW_MATRIX * larger;
	}
	if (fov_deg > 0.0) {
		float narrower = 1.0 / (tan(radians(fov_deg) / 2.0) * abs(PROJECTION_MATRIX[1][1]));
		PROJECTION_MATRIX[0][0] *= narrower;
		PROJECTION_MATRIX[1][1] *= narrower;
	}
	for (int column = 2; column < 4; column++) {
		PROJECTION_MATRIX[column].z = mix(PROJECTION_MATRIX[column].w, PROJECTION_MATRIX[column].z, z_clip_scale);
	}
	// A hair nearer along the line of sight, since this does not round as the node's own shader does.
	mat4 nearer = mat4(perspective ? 0.9995 : 1.0);
	nearer[3] = vec4(0.0, 0.0, perspective ? 0.0 : 0.003, 1.0);
	MODELVIEW_MATRIX = nearer * MODELVIEW_MATRIX;
}

// A gradient, the sun, and a sheet of cloud above and below.
varying vec3 ray;

#ifdef VERTEX
vec4 position(mat4 unused, vec4 vertex) {
  vec2 corner = vertex.xy * 2.0;
  ray = eye.forward + eye.right * corner.x / eye.zoom.x + eye.up * corner.y / eye.zoom.y;
  return vec4(corner, 1.0, 1.0);
}
#endif

#ifdef PIXEL
vec4 effect(vec4 colour, Image image, vec2 uv, vec2 screen) {
  vec3 direction = normalize(ray);
  float height = abs(direction.y);
  vec3 sky = mix(HORIZON, vec3(0.25, 0.53, 0.92), pow(min(height * 1.5, 1.0), 0.65));

  vec2 sheet = direction.xz / (height + 0.12) * 1.7 + time * 0.015 + sign(direction.y) * 7.0;
  float cloud = 0.57 * smoothNoise(sheet) + 0.29 * smoothNoise(sheet * 2.3) + 0.14 * smoothNoise(sheet * 5.9);
  sky = mix(sky, vec3(1.0), smoothstep(0.54, 0.74, cloud) * smoothstep(0.0, 0.15, height) * 0.9);

  float nearSun = max(dot(direction, -sun.forward), 0.0);
  return vec4(sky + vec3(1.0, 0.9, 0.6) * (0.25 * pow(nearSun, 30.0) + pow(nearSun, 1500.0)), 1.0);
}
#endif

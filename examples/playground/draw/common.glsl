#pragma language glsl3
// The start of every shader.

// A viewpoint: where it is, its axes, and how much it magnifies x and y.
struct View {
  vec3 position, right, up, forward;
  vec2 zoom;
};

uniform View eye;
uniform View sun;
uniform float time;

const float NEAR = 0.05;
const float FAR = 2000.0;
const float SHADOW_DEPTH = 150.0;
const vec3 HORIZON = vec3(0.84, 0.92, 0.99);

vec3 seenFrom(View view, vec3 point) {
  vec3 offset = point - view.position;
  return vec3(vec2(dot(offset, view.right), dot(offset, view.up)) * view.zoom, dot(offset, view.forward));
}

vec4 onScreen(vec3 point) {
  vec3 seen = seenFrom(eye, point);
  return vec4(seen.xy, (seen.z * (FAR + NEAR) - 2.0 * FAR * NEAR) / (FAR - NEAR), seen.z);
}

vec3 onShadowMap(vec3 point) {
  return seenFrom(sun, point) / vec3(1.0, 1.0, SHADOW_DEPTH);
}

vec3 rotate(vec4 rotation, vec3 v) {
  return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

float hash(vec2 cell) {
  return fract(sin(dot(cell, vec2(41.3, 289.1))) * 15731.7);
}

float smoothNoise(vec2 point) {
  vec2 cell = floor(point), blend = smoothstep(0.0, 1.0, fract(point));
  return mix(mix(hash(cell), hash(cell + vec2(1, 0)), blend.x),
             mix(hash(cell + vec2(0, 1)), hash(cell + vec2(1, 1)), blend.x), blend.y);
}

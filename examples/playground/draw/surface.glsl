// Props: a pattern, lit by the sun and the sky, with shadows and haze.
uniform vec3 place, size;
uniform vec4 rotation;
uniform float nearer; // It is drawn this fraction of the way to the eye.

varying vec3 worldPoint, worldNormal, localPoint, localNormal;

#ifdef VERTEX
attribute vec3 VertexNormal;

vec4 position(mat4 unused, vec4 vertex) {
  localPoint = vertex.xyz * size;
  localNormal = VertexNormal / size;
  worldPoint = place + rotate(rotation, localPoint);
  worldNormal = rotate(rotation, localNormal);
  return onScreen(mix(worldPoint, eye.position, nearer));
}
#endif

#ifdef PIXEL
// As renderer.lua numbers them.
const int PLAIN = 0, GRID = 1, GRASS = 2, HAZARD = 3, BELT = 4, CRATE = 5, SPOKES = 6, RIPPLES = 7, GLOW = 8;
uniform int pattern;
uniform bool isBox;
uniform float beltSpeed;
uniform DepthImage shadowMap;
uniform vec3 heroFoot, heroUp;

const float GAMMA = 2.2;
const vec3 SUNLIGHT = vec3(0.98, 0.86, 0.66), SKYLIGHT = vec3(0.33, 0.40, 0.55), BOUNCE = vec3(0.30, 0.28, 0.26);

// The two coordinates that run along a face.
vec2 alongFace(vec3 v) {
  vec3 n = abs(localNormal);
  return n.y * 1.01 >= max(n.x, n.z) ? v.xz : n.x > n.z ? v.zy : v.xy;
}

// 0 and 1 in turn, once per unit, without jagged edges.
float stripes(float x) {
  float blur = 2.0 * fwidth(x) + 1e-5;
  return mix(smoothstep(0.5 - blur, 0.5 + blur, abs(fract(x - 0.25) * 2.0 - 1.0)), 0.5, min(blur, 1.0));
}

float checker(vec2 point) {
  return abs(stripes(point.x / 2.0) - stripes(point.y / 2.0));
}

// 1 within `width` of the edge of a box's face.
float rim(float width) {
  vec2 room = alongFace(size / 2.0 - abs(localPoint)), blur = fwidth(alongFace(localPoint));
  vec2 near = 1.0 - smoothstep(width - blur, width + blur, room);
  return max(near.x, near.y);
}

vec3 painted(vec3 colour) {
  vec2 p = alongFace(localPoint);
  if (pattern == GRID) return colour * (1.0 - 0.06 * checker(alongFace(localPoint + size / 2.0)));
  if (pattern == GRASS) return colour * (0.9 + 0.12 * smoothNoise(worldPoint.xz * 0.6) + 0.04 * checker(worldPoint.xz));
  if (pattern == HAZARD) return mix(colour, vec3(0.17, 0.19, 0.25), stripes((p.x + p.y) * 1.4) * rim(0.42));
  if (pattern == CRATE) return colour * mix(0.8 + 0.07 * stripes(p.y * 3.0), 1.0, rim(0.12 * size.x));
  if (pattern == SPOKES) return mix(colour, vec3(0.97), stripes(atan(localPoint.z, localPoint.x) * 6.0 / 6.28319));
  if (pattern == BELT) {
    float along = localPoint.z - beltSpeed * time + sign(beltSpeed) * abs(localPoint.x) * 0.6;
    return mix(vec3(0.22, 0.25, 0.33), colour, stripes(along * 0.6) * (1.0 - rim(0.3)));
  }
  if (pattern == RIPPLES) {
    p.x -= beltSpeed * time;
    float swell = smoothNoise(p * 1.3 + time * 0.5) + smoothNoise(p * 1.9 - time * 0.4);
    return colour + 0.3 * smoothstep(0.1, 0.0, abs(swell - 1.0));
  }
  return colour;
}

float sunlit(vec3 normal) {
  float texel = 1.0 / float(textureSize(shadowMap, 0).x);
  // Looking up a point a little off the surface keeps it from shadowing itself.
  vec3 point = onShadowMap(worldPoint + normal * 4.0 * texel / sun.zoom.x), lookup = point * 0.5 + 0.5;
  float light = 0.0;
  for (int i = 0; i < 4; i++) {
    light += texture(shadowMap, lookup + vec3(vec2(i % 2, i / 2) - 0.5, 0.0) * texel) / 4.0;
  }
  return mix(light, 1.0, smoothstep(0.9, 1.0, max(abs(point.x), abs(point.y))));
}

// A spot straight below the hero shows where a jump will land.
float belowHero(vec3 normal) {
  vec3 offset = worldPoint - heroFoot;
  float height = dot(offset, heroUp), spot = 1.0 - smoothstep(0.2, 0.45, length(offset - height * heroUp));
  return spot * step(height, 0.03) * max(dot(normal, heroUp), 0.0);
}

vec4 effect(vec4 colour, Image image, vec2 uv, vec2 screen) {
  colour *= Texel(image, uv);
  vec3 toEye = normalize(eye.position - worldPoint), normal = normalize(worldNormal);
  // Levels may wind their triangles either way.
  vec3 facing = cross(dFdx(worldPoint), dFdy(worldPoint));
  normal *= sign(dot(normal, facing) * dot(toEye, facing));
  // The sides of lawn slabs peep through their seams, and would show as dark specks.
  if (isBox && pattern == GRASS) normal = vec3(0.0, 1.0, 0.0);

  vec3 paint = painted(colour.rgb);
  if (isBox && pattern != GRASS) paint = mix(paint, vec3(1.0), 0.22 * rim(0.03));
  float direct = max(dot(normal, -sun.forward), 0.0) * sunlit(normal);
  // A little light from the eye keeps shapes readable indoors.
  vec3 ambient = mix(BOUNCE, SKYLIGHT, normal.y * 0.5 + 0.5) * (0.75 + 0.15 * normal.z + 0.7 * abs(dot(normal, toEye)));
  vec3 light = ambient + SUNLIGHT * direct;
  light = pattern == GLOW ? 0.5 + light * 0.6 : light * (1.0 - 0.4 * belowHero(normal));
  float shine = pow(max(dot(normal, normalize(toEye - sun.forward)), 0.0), 50.0) * direct * 0.12;

  vec3 lit = pow(pow(paint, vec3(GAMMA)) * light + shine, vec3(1.0 / GAMMA));
  float haze = 1.0 - exp(-max(distance(eye.position, worldPoint) - 15.0, 0.0) / 260.0);
  return vec4(mix(lit, HORIZON, haze), colour.a);
}
#endif

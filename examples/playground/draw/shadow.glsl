// Records how far each prop is from the sun.
uniform vec3 place, size;
uniform vec4 rotation;
uniform float canvasYSign;

#ifdef VERTEX
vec4 position(mat4 unused, vec4 vertex) {
  vec3 point = onShadowMap(place + rotate(rotation, vertex.xyz * size));
  return vec4(point.x, point.y * canvasYSign, point.z, 1.0);
}
#endif

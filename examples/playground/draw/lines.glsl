// Unlit lines, each a strip that is widened on the screen.
uniform vec2 pixel;

#ifdef VERTEX
attribute vec3 LineFrom, LineTo;
attribute vec4 LineColour;
attribute float LineWidth;

// Slides an end that is behind the eye along the line, until it is in front.
vec4 inFront(vec4 end, vec4 other) {
  return end.w >= NEAR || other.w < NEAR ? end : mix(end, other, (NEAR - end.w) / (other.w - end.w));
}

vec4 position(mat4 unused, vec4 corner) {
  // A little towards the eye, so that a line shows on the surface that it outlines.
  vec4 a = onScreen(mix(LineFrom, eye.position, 0.005)), b = onScreen(mix(LineTo, eye.position, 0.005));
  vec4 from = inFront(a, b), to = inFront(b, a);
  vec2 along = normalize((to.xy / to.w - from.xy / from.w) / pixel + 1e-6);
  vec4 end = mix(from, to, corner.x);
  end.xy += vec2(-along.y, along.x) * corner.y * LineWidth * pixel * end.w;
  VaryingColor = LineColour * ConstantColor;
  return end;
}
#endif

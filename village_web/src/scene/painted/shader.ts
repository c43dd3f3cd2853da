/** The vertex shaders: moving parts, shutters, and all that follows from a building's state. */
import { STATE_GLSL } from "../states";
import { ROOM, WINDOWS } from "./hotel";
import { LIGHT_STEPS } from "./lightMap";
import { SURFACE, VARYINGS } from "./surfaces";

/** Outside the clip volume, so that a triangle with its corners here is not drawn. */
const NOWHERE = "vec4(2.0, 2.0, 2.0, 1.0)";

export const VERTEX = /* glsl */ `
  #include <common>
  #include <shadowmap_pars_vertex>
  ${STATE_GLSL}
  ${VARYINGS}
  uniform vec4 motions[MOTIONS * 2];
  uniform vec4 rooms[${Math.ceil(WINDOWS / 4)}];
  // blender/island/lighting.py says what these hold.
  attribute vec4 facing, paint, finish, light;

  const vec3 LAMPLIGHT = vec3(1.0, 0.43, 0.1);

  vec3 turned(vec3 v, vec3 axis, float angle) {
    return mix(axis * dot(axis, v), v, cos(angle)) + cross(axis, v) * sin(angle);
  }

  void main() {
    ivec4 kind = ivec4(finish * 255.0 + 0.5), lit = ivec4(light * 255.0 + 0.5);
    int site = int(facing.w * 127.0 + 0.5) - 1;
    surface = kind.x;
    gloss = float(kind.y) / 7.0;
    amount = float(kind.z) / 63.0;
    float bearing = float(kind.w - 1) / 31.0 * PI;
    grain = kind.w == 0 ? vec3(0.0, 1.0, 0.0) : vec3(cos(bearing), 0.0, -sin(bearing));
    tint = vec4(pow(paint.rgb * 255.0 / 63.0, vec3(2.2)), paint.a * 255.0 / 15.0);

    world = position;
    unmoved = position;
    bent = normalize(facing.xyz);
    if (lit.w > 0) {
      vec4 pivot = motions[lit.w * 2 - 2], axis = motions[lit.w * 2 - 1];
      world = pivot.xyz + turned(world - pivot.xyz, axis.xyz, pivot.w) + axis.xyz * axis.w;
      bent = turned(bent, axis.xyz, pivot.w);
    }
    if (surface == ${SURFACE.leaf}) {
      float gust = sin(time * 1.1 + world.x * 0.35) * sin(time * 0.7 + world.z * 0.3 + world.y);
      world.xz += vec2(0.07, 0.03) * gust * amount;
    }

    vec2 pools = 2.0 * pow2(1.0 / ${LIGHT_STEPS}.0) * vec2(lit.xy * lit.xy);
    float dusk = 0.06 + 1.7 * night;
    lamplight = LAMPLIGHT * dusk * pools.x;
    if (lit.z > 0) {
      lamplight += LAMPLIGHT * dusk * pools.y * windowLight(lit.z - 1);
      lamplight += alarmLight(lit.z - 1) * sqrt(pools.y) * (site == lit.z - 1 ? 0.4 : 1.5);
    }

    // The plinth stands in the room, whose own light keeps it from going black.
    lamplight += vec3(0.3, 0.17, 0.12) * night * smoothstep(-0.7, -2.5, position.y);

    vec4 look = site < 0 ? vec4(0.0) : looks[site];
    float windows = site < 0 ? night : windowLight(site);
    if (site >= 0) {
      float grey = dot(tint.rgb, vec3(0.3, 0.55, 0.15));
      // An alarm darkens dull paint further, so that it glows red and not pink.
      float soot = (1.0 - 0.5 * look.x) * (1.0 - 0.55 * alarms[site].r * look.x);
      tint.rgb = mix(tint.rgb, vec3(grey), look.x) * soot;
      float shows = surface == ${SURFACE.pane} ? 0.0 : tint.a * tint.a * (0.85 + 0.35 * bent.y);
      lamplight += alarmLight(site) * shows * (0.25 + (4.6 - 1.2 * night) * look.x);
    }

    bool isRoom = surface == ${SURFACE.room} || surface == ${SURFACE.roomShutter};
    int room = isRoom ? int(rooms[kind.w / 4][kind.w % 4]) : 0;
    float lampsOn = smoothstep(0.02, 0.12, night);
    glow = 0.0;
    if (surface == ${SURFACE.pane}) {
      // Steady windows are plain glass by day. Those that wake or flicker show at any hour.
      glow = windows * (look.z > 1.5 ? 1.0 : amount > 0.9 ? lampsOn : smoothstep(0.15, 0.4, night));
    }
    if (surface == ${SURFACE.room}) glow = float(room == ${ROOM.lit}) * look.w;
    if (surface == ${SURFACE.lamp}) glow = lampsOn;
    if (surface == ${SURFACE.bulb}) {
      glow = windows * (0.55 + 0.45 * sin((time * 1.2 - amount) * PI2));
      amount = 1.0;
    }

    #if defined(USE_SHADOWMAP) && NUM_DIR_LIGHT_SHADOWS > 0
      vec3 lifted = world + bent * directionalLightShadows[0].shadowNormalBias;
      vDirectionalShadowCoord[0] = directionalShadowMatrix[0] * vec4(lifted, 1.0);
    #endif
    bool isShutter = surface == ${SURFACE.openShutter} || surface == ${SURFACE.closedShutter};
    if (lit.w == 0) world += shaken(site, isShutter);
    gl_Position = projectionMatrix * viewMatrix * vec4(world, 1.0);
    bool isAway = surface == (look.y > 0.5 ? ${SURFACE.openShutter} : ${SURFACE.closedShutter});
    if (isAway || (surface == ${SURFACE.roomShutter} && room != ${ROOM.free})) gl_Position = ${NOWHERE};
  }
`;

/** The shadow map is kept from frame to frame, so nothing that moves may be in it. */
export const SHADOW_VERTEX = /* glsl */ `
  attribute vec4 light;

  void main() {
    gl_Position = light.w > 0.0 ? ${NOWHERE} : projectionMatrix * viewMatrix * vec4(position, 1.0);
  }
`;

import type { Look } from "../../wire.gen";
import { antenna, foreman, gnome, HI_VIS, robot } from "./crew";
import { RED, SKY, STEEL, YELLOW } from "./palette";
import * as residents from "./residents";
import type { Toy } from "./rig";

export const TOYS: Record<Look, Toy> = {
  ...residents,
  investigator: robot(0x6aa5e0, antenna(YELLOW)),
  executor: robot(0xe8795c, antenna(SKY)),
  verifier: robot(0x7cc79a, antenna(RED)),
  worker: robot(STEEL, HI_VIS),
  gnome_rust: gnome(0xc9532b, 0x4c6f9c),
  gnome_teal: gnome(0x1fa39c, 0xa87848),
  gnome_mustard: gnome(0xe5b022, 0x55704c),
  gnome_plum: gnome(0x8d4596, 0x7d8aa0),
  gnome_green: gnome(0x4fa83f, 0x9c5a44),
  foreman: foreman(),
};

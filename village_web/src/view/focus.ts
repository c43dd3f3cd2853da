/** Takes the camera to whatever the open card is about, and keeps it on an actor who walks. */
import { MathUtils, Vector3 } from "three";
import type { Island } from "../scene";
import type { Selection } from "../selection";
import type { Layout } from "../wire.gen";
import type { Flight, Orbit } from "./orbit";
import { isClear } from "./sight";
import { type Member, pointOn } from "./troupe";

/** Bearings from straight in front, and tilts from overhead, in order of preference. */
const BEARINGS = [15, -20, 50, -55, 90, -90];
const TILTS = [74, 64, 56, 35];
const ASIDE = [0, -0.15, 0.15, -0.3, 0.3, -0.7, 0.7];
const FOREGROUND = [-0.3, 0.3, -0.55, 0.55];
/** Where the style sheet turns the card from a side panel into a bottom sheet. */
const NARROW = 720;

export class Focus {
  /** The actor that the camera follows. */
  subject: string | null = null;
  private cameFromOverview = false;
  private hasCard = false;
  private slid = 0;

  constructor(
    private orbit: Orbit,
    private island: Island,
    private layout: Layout,
    private members: Map<string, Member>,
  ) {
    orbit.onControl(() => {
      this.cameFromOverview = false;
    });
  }

  select(selection: Selection | null): void {
    this.hasCard = selection !== null;
    const member = selection?.kind === "actor" ? this.members.get(selection.id) : undefined;
    this.subject = member?.part.id ?? null;
    const flight = member
      ? this.toActor(member)
      : selection?.kind === "site" && this.toSite(selection.id);
    if (flight) {
      this.cameFromOverview ||= this.orbit.isOverview;
      this.orbit.fly(flight);
    } else if (this.cameFromOverview) {
      this.cameFromOverview = false;
      this.orbit.overview();
    }
  }

  update(delta: number, screenWidth: number): void {
    const member = this.subject === null ? undefined : this.members.get(this.subject);
    if (member && member.pose.speed > 0) this.orbit.follow(pointOn(member, 0.7));
    const wanted = this.hasCard ? 1 : 0;
    this.slid =
      Math.abs(wanted - this.slid) < 0.002 ? wanted : MathUtils.damp(this.slid, wanted, 6, delta);
    if (screenWidth < NARROW && innerHeight >= innerWidth) this.orbit.slide(0, 0.2 * this.slid);
    else this.orbit.slide((-170 / screenWidth) * this.slid, 0);
  }

  /** The clearest view of an actor that is `span` metres across. */
  toActor(member: Member, span = member.pose.speed > 0 ? 9 : 4): Flight {
    const { body } = member.part;
    const front = body.kind === "stay" ? MathUtils.degToRad(body.facing) : member.pose.heading;
    return this.clearest(pointOn(member, 0.7), span, front, pointOn(member, 0.5));
  }

  toSite(id: string): Flight | null {
    const sites = [...this.layout.sites, ...this.layout.plots];
    const site = sites.find((each) => each.id === id);
    if (!site) return null;
    const roof = this.island.anchor(site.id);
    const target = roof.clone().setY(roof.y - site.height * 0.5);
    const door = new Vector3(site.door[0], target.y, site.door[1]);
    const span = 9 + Math.max(site.height, site.size[0]) * 1.3;
    return this.clearest(target, span, MathUtils.degToRad(site.facing), door);
  }

  private clearest(target: Vector3, span: number, front: number, mustSee: Vector3): Flight {
    const flights = TILTS.flatMap((tilt) =>
      BEARINGS.map((bearing) => ({
        target,
        span,
        azimuth: front + MathUtils.degToRad(bearing),
        tilt: MathUtils.degToRad(tilt),
      })),
    );
    const isClearBy = (flight: Flight, offsets: number[]) => {
      const lens = this.orbit.standpoint(flight);
      const side = new Vector3(Math.cos(flight.azimuth), 0, -Math.sin(flight.azimuth));
      return offsets.every((by) => {
        const point = mustSee.clone().addScaledVector(side, by);
        // Far to the side only the lens's own half of the way counts: the rest is scenery.
        if (Math.abs(by) > 1) point.lerp(lens, 0.5);
        // Towards the lens, since from inside a mountain nothing seems to be in the way.
        return isClear(this.island, point, lens);
      });
    };
    // Rays either side as well, or a lamp post could stand down the middle of a face.
    const wide = [...ASIDE, ...FOREGROUND.map((share) => share * span)];
    const clear =
      flights.find((flight) => isClearBy(flight, wide)) ??
      flights.find((flight) => isClearBy(flight, ASIDE)) ??
      flights.find((flight) => isClearBy(flight, [0]));
    return clear ?? { target, span, azimuth: front, tilt: MathUtils.degToRad(52) };
  }
}

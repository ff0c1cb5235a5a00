import { type Agent, Agent_Role, Gender } from "../gen/classmesh/v1/agent_pb";
import { seeded } from "../slide/random";
import { HAIRS, type Hair } from "./hair";

// Each is the skin, its shadow, and the lips.
const SKINS = [
  ["#fde0cb", "#efc0a3", "#c4645c"],
  ["#f7d2b0", "#e6b48b", "#bb5c52"],
  ["#eebd93", "#d9a072", "#ad5148"],
  ["#d69e6e", "#bd8354", "#93413a"],
  ["#b57a4e", "#9a6139", "#702c28"],
  ["#8d5a3b", "#74462b", "#4f1d1b"],
] as const;
const DARK_HAIR = ["#241c20", "#33231d", "#4a2f22"];
const LIGHT_HAIR = ["#7a4a2a", "#b0562c", "#d3a24f"];
// Each is a garment, and a background that sets it off.
const OUTFITS = [
  ["#3f57c9", "#ffe3b3"],
  ["#1f8a7d", "#ffd9d0"],
  ["#d9603f", "#cfe8f5"],
  ["#7b52c7", "#d6f0dc"],
  ["#e0a022", "#dcdcff"],
  ["#c2436f", "#d2eeea"],
  ["#33486b", "#cfe3ff"],
  ["#4c8a3f", "#fdeeb8"],
] as const;

export interface Looks {
  adult: boolean;
  female: boolean;
  skin: string;
  shade: string;
  lips: string;
  hair: Hair;
  hairColour: string;
  cloth: string;
  background: string;
  garment: "jacket" | "collar" | "hoodie" | "stripes";
  glasses?: "round" | "square";
  beard: boolean;
  earrings: boolean;
  freckles: boolean;
  /** Seconds, so that a cast does not blink together. */
  blinkDelay: number;
}

export function looksOf(agent: Agent): Looks {
  const random = seeded(agent.face || agent.id || agent.name);
  const adult = agent.role !== Agent_Role.STUDENT;
  const gender = agent.voice?.gender || random.pick([Gender.FEMALE, Gender.MALE]);
  const female = gender === Gender.FEMALE;
  const tone = random.int(0, SKINS.length - 1);
  const [skin, shade, lips] = SKINS[tone] ?? SKINS[0];
  const [cloth, background] = random.pick(OUTFITS);
  const colours = [
    ...DARK_HAIR,
    ...(tone < 3 ? LIGHT_HAIR : []),
    ...(agent.role === Agent_Role.TEACHER ? ["#8f8d96"] : []),
  ];
  return {
    adult,
    female,
    skin,
    shade,
    lips,
    cloth,
    background,
    hair: random.pick(HAIRS.filter((hair) => hair.female === female && !(adult && hair.young))),
    hairColour: random.pick(colours),
    garment: random.pick(
      adult ? (["jacket", "jacket", "collar"] as const) : (["hoodie", "stripes", "collar"] as const),
    ),
    glasses: random.next() < (adult ? 0.45 : 0.22) ? random.pick(["round", "square"] as const) : undefined,
    beard: adult && !female && random.next() < 0.5,
    earrings: adult && female && random.next() < 0.7,
    freckles: !adult && tone < 4 && random.next() < 0.35,
    blinkDelay: random.next() * 5,
  };
}

/** Paths on a 100 by 100 portrait whose head spans x 30 to 70 and y 22 to 69. */
export interface Hair {
  female: boolean;
  /** For students only. */
  young?: boolean;
  /** Drawn behind the head and neck. */
  back?: string;
  front: string;
}

const ball = (x: number, y: number, r: number) =>
  `M${x - r} ${y}a${r} ${r} 0 0 1 ${2 * r} 0a${r} ${r} 0 0 1 ${-2 * r} 0z`;

/** Curls along an arc around the head, between two angles in degrees from straight up. */
function curls(from: number, to: number, count: number, reach: number, size: number, y = 40): string {
  return Array.from({ length: count }, (_, i) => {
    const angle = ((from + ((to - from) * i) / (count - 1)) * Math.PI) / 180;
    return ball(50 + Math.sin(angle) * reach, y - Math.cos(angle) * reach, size);
  }).join("");
}

const PARTED = "M28.5 47C25 26 36 17 50 17S75 26 71.5 47C68 39 58 37 50 27C42 37 32 39 28.5 47z";
const SWEPT = "M28.5 48C24 27 35 16 51 16S76 28 71.5 48C69 41 63 37 60 29C52 37 36 36 28.5 48z";
const FRINGE = "M28 48C24 26 35 16 50 16S76 26 72 48L68 37Q63 38 60 37L58.5 32L56.5 37Q42 38 32 37z";
const BOB = "M25 42C25 8 75 8 75 42C75 52 79 62 73 68Q50 75 27 68C21 62 25 52 25 42z";
const LONG = "M25 42C25 8 75 8 75 42C75 56 83 70 76 84H24C17 70 25 56 25 42z";

export const HAIRS: Hair[] = [
  { female: true, back: LONG, front: PARTED },
  { female: true, back: LONG, front: SWEPT },
  { female: true, back: BOB, front: FRINGE },
  { female: true, back: BOB, front: SWEPT },
  { female: true, back: ball(50, 15, 9.5), front: PARTED },
  { female: true, back: curls(-128, 128, 11, 22, 9.5, 42), front: curls(-72, 72, 7, 19, 6.5, 44) },
  { female: true, young: true, back: ball(28, 22, 9.5) + ball(72, 22, 9.5), front: PARTED },
  {
    female: true,
    young: true,
    back: "M32 32C16 30 14 50 17 68C28 62 28 48 32 42zM68 32C84 30 86 50 83 68C72 62 72 48 68 42z",
    front: FRINGE,
  },
  {
    female: false,
    front:
      "M29.5 47C25 34 28 24 35 22C40 13 62 13 68 23C74 27 73 38 70.5 47C68 42 68 36 65 32C56 35 44 34 37 30C32 34 32 42 29.5 47z",
  },
  {
    female: false,
    front:
      "M29.5 46C26 27 36 18.5 50 18.5S74 27 70.5 46C68 42 68 36 65 31.5Q50 28 35 31.5C32 36 32 42 29.5 46z",
  },
  { female: false, front: curls(-80, 80, 9, 18.5, 5.8, 42) + curls(-45, 45, 5, 22, 6, 42) },
  {
    female: false,
    front:
      "M29.5 47C24 30 30 20 41 18C50 11 64 14 72 12C72 16 71 19 69 22C75 29 73 39 70.5 47C68 41 67 36 65 30C55 34 44 33 36 32C32 36 32 42 29.5 47z",
  },
  {
    female: false,
    young: true,
    front:
      "M29 47C23 30 31 18 44 17L43 12L52 16L58 13L59 18C72 20 76 33 71 47L66 35L61 38L57 33L50 38L46 33L39 38L35 35z",
  },
];

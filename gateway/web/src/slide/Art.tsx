// biome-ignore-all lint/suspicious/noArrayIndexKey: the shapes of a picture never change places
import type { ReactNode } from "react";
import { type Random, seeded } from "./random";
import type { ThemeName } from "./theme";

const tint = (n: number) => `var(--s-art${n})`;
const times = (count: number, draw: (index: number) => ReactNode) =>
  Array.from({ length: count }, (_, i) => draw(i));

const TILES = [
  "M-60-60H60A120 120 0 0 1-60 60z",
  "M-60 0A60 60 0 0 1 60 0A60 60 0 0 1-60 0M-26 0A26 26 0 0 0 26 0A26 26 0 0 0-26 0",
  "M-60 60A120 120 0 0 1 60-60A120 120 0 0 1-60 60",
  "M-60 0A60 60 0 0 1 60 0zM-60 60A60 60 0 0 1 60 60z",
  "M-60-60H60A120 120 0 0 1-60 60V10A70 70 0 0 0 10-60z",
  "M-60-60H0A60 60 0 0 1 0 60H-60z",
];

function studio(random: Random) {
  const [shape, colour] = [random.int(0, 5), random.int(0, 3)];
  return times(9, (i) => (
    <path
      key={i}
      d={TILES[(i * 5 + shape + Math.floor(i / 6) * 2) % TILES.length]}
      fill={tint(((i + colour + Math.floor(i / 3) * 3) % 4) + 1)}
      transform={`translate(${76 + (i % 3) * 124} ${76 + Math.floor(i / 3) * 124}) rotate(${random.int(0, 3) * 90})`}
    />
  ));
}

function paper(random: Random) {
  const [x, y] = [random.int(165, 235), random.int(170, 205)];
  const ridge = (top: number) =>
    `M70 ${top + random.int(-14, 14)}C150 ${top + random.int(-55, -10)} 230 ${top + random.int(10, 40)} 330 ${top + random.int(-30, 10)}V380H70z`;
  return (
    <>
      <path d="M56 394V160a144 144 0 0 1 288 0V394z" fill="none" stroke={tint(1)} strokeWidth="1.5" />
      <path d="M70 380V160a130 130 0 0 1 260 0V380z" fill={tint(4)} />
      {times(36, (i) => (
        <path
          key={i}
          d={`M0-62V${i % 2 ? -76 : -90}`}
          stroke={tint(2)}
          strokeWidth="2"
          transform={`translate(${x} ${y}) rotate(${i * 10})`}
        />
      ))}
      <circle cx={x} cy={y} r="52" fill={tint(2)} />
      <path d={ridge(258)} fill={tint(5)} />
      <path d={ridge(298)} fill={tint(1)} />
      <path d={ridge(342)} fill={tint(3)} />
    </>
  );
}

function midnight(random: Random) {
  return (
    <>
      {times(34, (i) => (
        <circle
          key={i}
          cx={random.int(4, 396)}
          cy={random.int(4, 396)}
          r={random.int(6, 16) / 10}
          fill="#fff"
          opacity={random.int(2, 8) / 10}
        />
      ))}
      {[88, 136, 184].map((radius, i) => (
        <g
          key={radius}
          transform={`translate(200 200) rotate(${i * 130 + random.int(0, 90)})`}
          fill="none"
          stroke={tint(i + 1)}
        >
          <circle r={radius} opacity=".35" />
          <circle r={radius} pathLength="100" strokeDasharray="0 78 22" strokeWidth="2.5" />
          <circle cx={radius} r={random.int(8, 15)} fill={tint(i + 1)} />
        </g>
      ))}
      <circle cx="200" cy="200" r="64" fill={tint(2)} opacity=".14" />
      <circle cx="200" cy="200" r="48" fill={tint(1)} />
      <path d="M222 157.3A48 48 0 1 1 157.3 222A48 48 0 0 0 222 157.3" fill={tint(2)} />
    </>
  );
}

function meadow(random: Random) {
  const sprig = (lean: number, leaves: number, colour: number) => (
    <g transform={`translate(200 392) rotate(${lean + random.int(-4, 4)})`}>
      <path d={`M0 0V${-leaves * 36 - 50}`} stroke={tint(colour)} strokeWidth="4" strokeLinecap="round" />
      {times(leaves + 1, (i) => (
        <g
          key={i}
          transform={`translate(0 ${-Math.min(i, leaves - 0.6) * 36 - 72}) rotate(${i === leaves ? 0 : (i % 2 ? -1 : 1) * random.int(44, 58)}) scale(${1.05 - i * 0.04})`}
        >
          <path d="M0 0C-30-26-26-66 0-92C26-66 30-26 0 0" fill={tint(colour)} />
          <path d="M0-8V-66" stroke="var(--s-paper)" strokeWidth="1.5" opacity=".55" />
        </g>
      ))}
    </g>
  );
  return (
    <>
      <circle cx="200" cy="216" r="176" fill={tint(4)} />
      <circle cx={random.pick([92, 308])} cy={random.int(80, 110)} r="50" fill={tint(3)} />
      {sprig(-34, 4, 2)}
      {sprig(34, 4, 5)}
      {sprig(0, 6, 1)}
    </>
  );
}

function chalk(random: Random) {
  const angle = (random.int(35, 62) * Math.PI) / 180;
  const [x, y] = [140 * Math.cos(angle), -140 * Math.sin(angle)];
  const wave = Array.from({ length: 61 }, (_, i) => `${i * 6 - 180},${Math.sin((i - 30) / 4.8) * 46}`);
  return (
    <g
      transform="translate(200 200) rotate(-3)"
      fill="none"
      stroke={tint(4)}
      strokeWidth="3"
      strokeLinecap="round"
      strokeLinejoin="round"
    >
      <path d="M-190 0H190l-12-7m12 7l-12 7M0 190V-190l-7 12m7-12l7 12" opacity=".55" strokeWidth="2" />
      <circle r="140" strokeDasharray="210 5 90 4 150 6" />
      <polyline points={wave.join(" ")} stroke={tint(3)} strokeDasharray="1 9" strokeWidth="4" />
      <path d={`M0 0H${x}V${y}z`} stroke={tint(1)} fill={tint(1)} fillOpacity=".16" strokeWidth="4" />
      <path d={`M36 0A36 36 0 0 0 ${x * 0.257} ${y * 0.257}M${x - 14} 0v-14h14`} stroke={tint(2)} />
      <circle cx={x} cy={y} r="7" fill={tint(2)} stroke="none" />
      <path d="M-176-150h32m-16-16v32M140 140l26 26m0-26l-26 26" stroke={tint(2)} />
      <path d="M-178 146q6-8 12-7h34m-30 0l-5 32m22-32v26q1 9 10 4" stroke={tint(1)} />
    </g>
  );
}

const TOYS = [
  "M0-52L16-20L51-15L26 10L32 45L0 28L-32 45L-26 10L-51-15L-16-20z",
  "M-38-38H38V38H-38z",
  "M0-42L46 38H-46z",
  "M-44 0a44 44 0 0 1 88 0a44 44 0 0 1-88 0",
];

function play(random: Random) {
  const [shape, colour] = [random.int(0, 3), random.int(0, 4)];
  const spots = [
    [140, 138, 1.95],
    [308, 112, 1.15],
    [284, 288, 1.6],
    [98, 318, 1.1],
  ];
  return (
    <g strokeLinecap="round" strokeLinejoin="round">
      {spots.map(([x, y, scale], i) => (
        <g key={i} transform={`translate(${x} ${y}) rotate(${random.int(-16, 16)}) scale(${scale})`}>
          <path
            d={TOYS[(i + shape) % 4]}
            fill={tint(((i + colour) % 5) + 1)}
            stroke={tint(((i + colour) % 5) + 1)}
            strokeWidth="14"
          />
          <path d="M-11-2v3M11-2v3M-8 13q8 8 16 0" fill="none" stroke="var(--s-ink)" strokeWidth="4.5" />
        </g>
      ))}
      <path d="M226 30q10-18 20 0t20 0t20 0" fill="none" stroke={tint(3)} strokeWidth="7" />
      <path d="M176 372h22m-11-11v22" stroke={tint(1)} strokeWidth="7" />
      <circle cx="26" cy="236" r="9" fill={tint(2)} />
      <circle cx="380" cy="196" r="7" fill={tint(4)} />
    </g>
  );
}

function quizCard() {
  return (
    <g strokeLinecap="round" strokeLinejoin="round">
      <rect x="56" y="44" width="288" height="312" rx="30" fill={tint(2)} transform="rotate(8 200 200)" />
      <g transform="rotate(-4 200 200)">
        <rect
          x="56"
          y="44"
          width="288"
          height="312"
          rx="30"
          fill="var(--s-card)"
          stroke="var(--s-c1)"
          strokeWidth="4"
        />
        {[116, 200, 284].map((y, i) => (
          <g key={y} stroke={i === 1 ? "var(--s-c1)" : "var(--s-line)"}>
            <circle cx="116" cy={y} r="23" fill={i === 1 ? "var(--s-c1)" : "none"} strokeWidth="6" />
            <path d={`M168 ${y}h${[110, 132, 88][i]}`} strokeWidth="18" />
          </g>
        ))}
        <path d="M104 200l9 10l16-19" fill="none" stroke="var(--s-card)" strokeWidth="7" />
      </g>
    </g>
  );
}

const PICTURES = { studio, paper, midnight, meadow, chalk, play };

/** The theme's picture. The seed varies it, so that lessons of one theme can be told apart. */
export function Art({ theme, seed, quiz }: { theme: ThemeName; seed: string; quiz: boolean }) {
  return (
    <svg className="cm-art" viewBox="0 0 400 400" aria-hidden="true">
      {quiz ? quizCard() : PICTURES[theme](seeded(seed))}
    </svg>
  );
}

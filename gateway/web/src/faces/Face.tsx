import { useMemo } from "react";
import type { Agent } from "../gen/classmesh/v1/agent_pb";
import { type Looks, looksOf } from "./looks";
import "./face.css";

const INK = "#2a1e22";
const WHITE = "#fffaf4";

/** An agent's portrait in a circle. It is decoration: show the agent's name beside it. */
export function Face({ agent, speaking = false, size }: { agent: Agent; speaking?: boolean; size: number }) {
  const looks = useMemo(() => looksOf(agent), [agent]);
  const { adult, skin, shade, hair, hairColour } = looks;
  // A child has a larger, rounder head that sits lower, on narrower shoulders.
  const head = adult
    ? "translate(50 46) scale(1.08) translate(-50 -45)"
    : "translate(50 51) scale(1.16 1.1) translate(-50 -45)";
  return (
    <svg
      className="cm-face"
      width={size}
      height={size}
      viewBox="0 0 100 100"
      aria-hidden="true"
      data-speaking={speaking || undefined}
      strokeLinecap="round"
      strokeLinejoin="round"
    >
      <rect width="100" height="100" fill={looks.background} />
      <path d={hair.back} fill={hairColour} transform={head} />
      <g transform={adult ? undefined : "translate(7 4) scale(.86 1)"}>
        <Body {...looks} />
      </g>
      <g className="cm-face-head">
        <g transform={head}>
          <circle cx="29.5" cy="49" r="4" fill={shade} />
          <circle cx="70.5" cy="49" r="4" fill={shade} />
          {looks.earrings && <path d="M29 55v.1M71 55v.1" stroke="#f0b93c" strokeWidth="3.6" />}
          <path
            d={`M30 42C30 15 70 15 70 42V48C70 ${adult ? "61 59 69.5 50 69.5S30 61" : "62 60 68 50 68S30 62"} 30 48z`}
            fill={skin}
          />
          {looks.beard && (
            <path
              d="M30 47C29 64 39 72.5 50 72.5S71 64 70 47C68 54 65 58 60 57C55 53.5 45 53.5 40 57C35 58 32 54 30 47zM42 59C42 68 58 68 58 59C55 56.5 45 56.5 42 59z"
              fill={hairColour}
              fillRule="evenodd"
            />
          )}
          <Features {...looks} />
          <path d={hair.front} fill={hairColour} />
          {looks.glasses && (
            <g fill="#ffffff26" stroke={looks.glasses === "round" ? "#5a3a2c" : "#2b3142"} strokeWidth="1.2">
              <rect x="34.5" y="41.5" width="13" height="11" rx={looks.glasses === "round" ? 6 : 3} />
              <rect x="52.5" y="41.5" width="13" height="11" rx={looks.glasses === "round" ? 6 : 3} />
              <path d="M47.5 46q2.5-1.5 5 0M34.5 46l-4-1M65.5 46l4-1" fill="none" />
            </g>
          )}
        </g>
      </g>
    </svg>
  );
}

function Body({ garment, cloth, skin, shade }: Looks) {
  return (
    <>
      <path d="M12 104C12 84 26 79 42 76H58C74 79 88 84 88 104z" fill={cloth} />
      {garment === "jacket" && <path d="M39 77L46 104H54L61 77z" fill={WHITE} />}
      {garment === "stripes" && <path d="M24 88H76M18 96H82" stroke={WHITE} strokeWidth="3" opacity=".75" />}
      {garment === "hoodie" && (
        <path
          d="M31 77C33 68 67 68 69 77C66 92 34 92 31 77z"
          fill={`color-mix(in srgb, ${cloth} 78%, #000)`}
        />
      )}
      <path d="M42.5 62H57.5V77C56 85 44 85 42.5 77z" fill={skin} />
      <path d="M42.5 62H57.5V73Q50 78.5 42.5 73z" fill={shade} />
      {garment === "jacket" && (
        <path
          d="M41 75L33 80L36 87L35 90L47 104zM59 75L67 80L64 87L65 90L53 104z"
          fill={`color-mix(in srgb, ${cloth} 78%, #000)`}
        />
      )}
      {garment === "collar" && (
        <path d="M42 74L50 83L43 89L36.5 78zM58 74L50 83L57 89L63.5 78z" fill={WHITE} />
      )}
      {garment === "hoodie" && <path d="M44 88v8M56 88v6" stroke={WHITE} strokeWidth="1.6" />}
    </>
  );
}

function Features({ adult, female, shade, lips, hairColour, freckles, beard, blinkDelay }: Looks) {
  const eye = adult ? 2.1 : 2.6;
  return (
    <>
      {!beard && (
        <path d="M36.5 55h1.5M62 55h1.5" stroke="#f0655a" strokeWidth="6" opacity={adult ? 0.14 : 0.24} />
      )}
      {freckles && (
        <path d="M37 53.5v.1M40 55v.1M36.5 56.5v.1M63 53.5v.1M60 55v.1M63.5 56.5v.1" stroke="#b06e45" />
      )}
      <path
        d="M37.5 40.5q3.5-2.4 7.5-.8M62.5 40.5q-3.5-2.4-7.5-.8"
        fill="none"
        stroke={hairColour}
        strokeWidth={female ? 1.3 : 1.9}
      />
      <g className="cm-face-eyes" style={{ animationDelay: `${-blinkDelay}s` }}>
        {[41.3, 58.7].map((x) => (
          <g key={x}>
            <ellipse cx={x} cy="47" rx={eye} ry={eye * 1.18} fill={INK} />
            <circle cx={x + 0.7} cy="46" r={eye * 0.34} fill="#fff" />
          </g>
        ))}
        {female && <path d="M39.8 45.8l-2-1.1M60.2 45.8l2-1.1" stroke={INK} strokeWidth="1.1" />}
      </g>
      <path d="M47.8 53.2q2.2 2 4.4 0" fill="none" stroke={shade} strokeWidth="1.7" />
      <path className="cm-face-smile" d="M44.5 59.3q5.5 5 11 0" fill="none" stroke={lips} strokeWidth="1.8" />
      <g className="cm-face-mouth">
        <path d="M44.5 58.5Q50 59.5 55.5 58.5C55.5 67 44.5 67 44.5 58.5z" fill="#5c1f26" />
        <path d="M45.5 59Q50 59.8 54.5 59L54 60.7H46z" fill="#fff" />
        <ellipse cx="50" cy="63.4" rx="2.7" ry="1.3" fill="#ee7f82" />
      </g>
    </>
  );
}

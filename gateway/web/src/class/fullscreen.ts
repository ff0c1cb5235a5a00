import { useEffect, useState } from "react";

export function useFullscreen() {
  const [on, setOn] = useState(false);
  useEffect(() => {
    const changed = () => setOn(document.fullscreenElement !== null);
    document.addEventListener("fullscreenchange", changed);
    return () => {
      document.removeEventListener("fullscreenchange", changed);
      if (document.fullscreenElement) document.exitFullscreen();
    };
  }, []);
  const available = document.fullscreenEnabled;
  const toggle = () => {
    if (on) document.exitFullscreen();
    else if (available) document.documentElement.requestFullscreen();
  };
  return { on, available, toggle };
}

import "@fontsource-variable/inter";
import "@fontsource-variable/outfit";
import "./ui/base.css";
import "./ui/controls.css";
import "./ui/shell.css";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { App } from "./App";

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
);

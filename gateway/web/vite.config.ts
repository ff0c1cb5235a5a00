import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

// The host header is left alone, because the gateway takes a cookie only when it matches the origin.
const gateway = { target: "http://127.0.0.1:8600", changeOrigin: false };

export default defineConfig({
  plugins: [react()],
  build: {
    outDir: "../classmesh_gateway/static",
    emptyOutDir: true,
    // Inlined, every rarely used font subset would be downloaded with the styles.
    assetsInlineLimit: 0,
    // The charting library is one piece, and is fetched only for a slide with a chart.
    chunkSizeWarningLimit: 600,
  },
  server: {
    proxy: { "^/(classmesh\\.v1\\.|media/|uploads|signin|signout)": gateway },
  },
});
